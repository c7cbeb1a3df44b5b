(** The straight-flush question for one suit, with no algorithm in it. *)

From Coq Require Import List.
From ExactDeal Require Import Piles.
Import ListNotations.
Open Scope nat_scope.

(** A suit is the list of the ranks held in it: 1 is the ace and 13 the king.
    An ace is low or high, and no window wraps. *)
Definition windows : list (list nat) :=
  [[1; 2; 3; 4; 5]; [2; 3; 4; 5; 6]; [3; 4; 5; 6; 7]; [4; 5; 6; 7; 8]; [5; 6; 7; 8; 9];
   [6; 7; 8; 9; 10]; [7; 8; 9; 10; 11]; [8; 9; 10; 11; 12]; [9; 10; 11; 12; 13];
   [10; 11; 12; 13; 1]].

(** Windows, repeats allowed, that the suit can fill without using a card twice. *)
Definition is_packing (suit : list nat) (flushes : list (list nat)) : Prop :=
  incl flushes windows /\ forall rank, copies rank (concat flushes) <= copies rank suit.

Definition is_best (suit : list nat) (best : nat) : Prop :=
  (exists flushes, is_packing suit flushes /\ length flushes = best)
  /\ forall flushes, is_packing suit flushes -> length flushes <= best.
