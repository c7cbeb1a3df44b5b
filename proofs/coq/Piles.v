(** The piles question (Project Euler 815), with no algorithm in it.
    Every theorem about piles is a statement about these definitions. *)

From Coq Require Import List Arith QArith.
Import ListNotations.
Open Scope nat_scope.

(** A card is its value. A deck, or a deal, is a list of cards. *)
Definition copies (v : nat) (cards : list nat) : nat := count_occ Nat.eq_dec cards v.
Definition values (deck : list nat) : list nat := nodup Nat.eq_dec deck.

(** [n] values with [k] copies of each. *)
Definition deck_of (n k : nat) : list nat := flat_map (fun v => repeat v k) (seq 0 n).

(** A value has a pile on the table when some of its cards are dealt, but not all. *)
Definition has_pile (deck dealt : list nat) (v : nat) : bool :=
  (0 <? copies v dealt) && (copies v dealt <? copies v deck).

Definition piles (deck dealt : list nat) : nat :=
  length (filter (has_pile deck dealt) (values deck)).

(** The most piles on the table after 0, 1, 2, ... cards. *)
Definition peak (deal : list nat) : nat :=
  list_max (map (fun t => piles deal (firstn t deal)) (seq 0 (S (length deal)))).

(** Each way to pick one card, with the cards that it leaves. *)
Fixpoint picks (cards : list nat) : list (nat * list nat) :=
  match cards with
  | [] => []
  | x :: rest => (x, rest) :: map (fun '(y, others) => (y, x :: others)) (picks rest)
  end.

(** Each way to draw [t] cards, one after another. *)
Fixpoint draws (t : nat) (cards : list nat) : list (list nat) :=
  match t with
  | 0 => [[]]
  | S t => flat_map (fun '(x, others) => map (cons x) (draws t others)) (picks cards)
  end.

(** All N! orders of N cards. Orders.v proves that the name is deserved. *)
Definition orders (deck : list nat) : list (list nat) := draws (length deck) deck.

Definition sum {A} (xs : list A) (f : A -> Z) : Z := fold_right (fun x s => f x + s)%Z 0%Z xs.

(** The average of [f (peak deal)] over all orders. With [f] the indicator of
    one number, this is the chance of that peak. *)
Definition expectation (deck : list nat) (f : nat -> Z) : Q :=
  inject_Z (sum (orders deck) (fun deal => f (peak deal)))
  / inject_Z (Z.of_nat (length (orders deck))).

(** The expected peak. Project Euler's E(n) is [E n 4]. *)
Definition E (n k : nat) : Q := expectation (deck_of n k) Z.of_nat.
