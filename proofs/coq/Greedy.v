(** The greedy rule never counts too many straight flushes, but can count too few. *)

From Coq Require Import List Arith Lia.
From ExactDeal Require Import Tally Flush Packing.
Import ListNotations.
Open Scope nat_scope.

(** Fills each window in turn at most once: how many were filled, and what is left. *)
Fixpoint sweep (ws : list (list nat)) (held : tally) : nat * tally :=
  match ws with
  | [] => (0, held)
  | window :: ws =>
      match take window held with
      | Some rest => let (found, left) := sweep ws rest in (S found, left)
      | None => sweep ws held
      end
  end.

(** Sweeps until a sweep finds nothing, or [limit] times. *)
Fixpoint sweeps (ws : list (list nat)) (limit : nat) (held : tally) : nat :=
  match limit, sweep ws held with
  | S limit, (S found, rest) => S found + sweeps ws limit rest
  | _, _ => 0
  end.

(** A sweep that finds something uses up cards, so their number is limit enough. *)
Definition pass (once repeated : list (list nat)) (held : tally) : nat :=
  let (found, rest) := sweep once held in found + sweeps repeated (list_sum rest) rest.

(** The better of two passes: all ten windows from A-5 up; or one 10-A, then the other nine. *)
Definition greedy_packing (suit : list nat) : nat :=
  max (pass [] windows (by_rank suit)) (pass (skipn 9 windows) (firstn 9 windows) (by_rank suit)).

Lemma sweep_fills ws : incl ws windows -> forall held n,
  fills windows (snd (sweep ws held)) n -> fills windows held (fst (sweep ws held) + n).
Proof.
  induction ws as [|window ws IH]; [easy|]. intros [Hwindow Hws]%incl_cons_inv held n. simpl.
  destruct (take window held) as [rest|] eqn:Htake; [|auto].
  specialize (IH Hws rest n). destruct (sweep ws rest). cbn [fst snd Nat.add] in *.
  eauto using fills_one_more.
Qed.

Lemma sweeps_fill ws limit : incl ws windows -> forall held, fills windows held (sweeps ws limit held).
Proof.
  intros Hws. induction limit as [|limit IH]; intros held; [apply fills_none|].
  cbn [sweeps]. pose proof (sweep_fills ws Hws held) as H.
  destruct (sweep ws held) as [[|found] rest]; [apply fills_none|apply H, IH].
Qed.

Lemma pass_fills once repeated held :
  incl (repeated ++ once) windows -> fills windows held (pass once repeated held).
Proof.
  intros [Hrepeated Honce]%incl_app_inv. unfold pass. pose proof (sweep_fills once Honce held) as H.
  destruct (sweep once held). now apply H, sweeps_fill.
Qed.

Theorem greedy_at_most_best suit : greedy_packing suit <= best_packing suit.
Proof.
  apply Nat.max_lub; apply (search_is_unbeaten _ no_empty_window), pass_fills, incl_refl.
Qed.

(** A A 2 2 3 3 4 4 5 5 6 7 8 9 10 holds A-5 twice and 6-10. *)
Definition counterexample : list nat := [1; 1; 2; 2; 3; 3; 4; 4; 5; 5; 6; 7; 8; 9; 10].

Theorem greedy_finds_two_of_three : greedy_packing counterexample = 2 /\ is_best counterexample 3.
Proof. split; [reflexivity|exact (best_packing_is_best counterexample)]. Qed.

Theorem greedy_is_not_best : ~ forall suit, is_best suit (greedy_packing suit).
Proof.
  intros H. destruct (H counterexample) as [_ Hunbeaten].
  destruct greedy_finds_two_of_three as [Htwo [(flushes & Hpacking & Hthree) _]].
  specialize (Hunbeaten flushes Hpacking). lia.
Qed.
