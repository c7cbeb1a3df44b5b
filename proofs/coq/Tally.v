(** Tallies: short lists of counts, indexed from 1. Index 0 reads as 0 and ignores
    writes, which is how a pile that lacks no card leaves the table. *)

From Coq Require Import List Arith ZArith Lia.
From ExactDeal Require Import Piles Sums.
Import ListNotations.
Open Scope nat_scope.

Definition tally := list nat.

Definition get (c : tally) (i : nat) : nat := match i with 0 => 0 | S i => nth i c 0 end.

Fixpoint adjust (f : nat -> nat) (i : nat) (c : tally) : tally :=
  match c, i with
  | [], _ | _, 0 => c
  | x :: c, 1 => f x :: c
  | x :: c, S i => x :: adjust f i c
  end.

Definition up := adjust S.
Definition down := adjust pred.

(** Moves one unit from index [i] to index [i - 1]. *)
Definition lower (i : nat) (c : tally) : tally := up (i - 1) (down i c).

Definition tabulate (k : nat) (f : nat -> nat) : tally := map f (seq 1 k).

Definition tally_eq_dec : forall c d : tally, {c = d} + {c <> d} := list_eq_dec Nat.eq_dec.

Lemma length_adjust f c : forall i, length (adjust f i c) = length c.
Proof. induction c as [|x c IH]; intros [|[|i]]; try easy. exact (f_equal S (IH (S i))). Qed.

Lemma length_up i c : length (up i c) = length c.
Proof. apply length_adjust. Qed.

Lemma length_down i c : length (down i c) = length c.
Proof. apply length_adjust. Qed.

Lemma length_lower i c : length (lower i c) = length c.
Proof. unfold lower. now rewrite length_up, length_down. Qed.

Lemma length_tabulate k f : length (tabulate k f) = k.
Proof. unfold tabulate. now rewrite map_length, seq_length. Qed.

#[export] Hint Rewrite length_up length_down length_lower length_tabulate : lengths.

Ltac lengths := autorewrite with lengths; lia.

Lemma get_pos c i : 0 < get c i -> 1 <= i <= length c.
Proof.
  destruct i as [|i]; simpl; [lia|].
  destruct (le_lt_dec (length c) i); [rewrite nth_overflow|]; lia.
Qed.

Lemma get_adjust f c : forall i j,
  1 <= j <= length c -> get (adjust f i c) j = if i =? j then f (get c j) else get c j.
Proof.
  induction c as [|x c IH]; intros i j Hj; simpl in Hj; [lia|].
  destruct i as [|[|i]], j as [|[|j]]; try easy. apply (IH (S i) (S j)). lia.
Qed.

Lemma get_up c i j : 1 <= j <= length c -> get (up i c) j = get c j + Nat.b2n (i =? j).
Proof. intros H. unfold up. rewrite get_adjust by easy. compare_all. Qed.

Lemma get_down c i j : get (down i c) j = get c j - Nat.b2n (i =? j).
Proof.
  pose proof (get_pos c j). pose proof (get_pos (down i c) j) as Hdown.
  rewrite length_down in Hdown. pose proof (get_adjust pred c i j) as Hadjust.
  revert Hadjust. fold down. compare_all.
Qed.

Lemma get_tabulate k f i : 1 <= i <= k -> get (tabulate k f) i = f i.
Proof.
  intros H. destruct i as [|i]; [lia|]. simpl.
  rewrite (nth_indep _ 0 (f 0)) by lengths. unfold tabulate. now rewrite map_nth, seq_nth by lia.
Qed.

Lemma tally_ext c d :
  length c = length d -> (forall i, 1 <= i <= length d -> get c i = get d i) -> c = d.
Proof. intros Hlength H. apply (nth_ext _ _ 0 0 Hlength). intros i Hi. apply (H (S i)). lia. Qed.

Lemma up_zero c : up 0 c = c.
Proof. now destruct c. Qed.

Lemma down_zero c : down 0 c = c.
Proof. now destruct c. Qed.

Lemma down_up i c : down i (up i c) = c.
Proof.
  apply tally_ext; [lengths|]. intros j Hj. rewrite get_down, get_up by easy. lia.
Qed.

Lemma up_down i c : 0 < get c i -> up i (down i c) = c.
Proof.
  intros H. apply tally_ext; [lengths|]. intros j Hj. rewrite get_up, get_down by lengths.
  compare_all. subst. lia.
Qed.

Lemma lower_up i c : lower i (up i c) = up (i - 1) c.
Proof. unfold lower. now rewrite down_up. Qed.

(** The sum of [weight i * c_i]. *)
Definition weigh (weight : nat -> Z) (c : tally) : Z :=
  sum (seq 1 (length c)) (fun i => weight i * Z.of_nat (get c i))%Z.

Lemma weigh_up weight i c :
  i <= length c -> weigh weight (up i c) = (weigh weight c + Z.b2z (0 <? i)%nat * weight i)%Z.
Proof.
  intros Hi. destruct (Nat.ltb_spec 0 i); cbn [Z.b2z].
  - unfold weigh. rewrite length_up.
    rewrite (sum_ext _ _ (fun j => weight j * Z.of_nat (get c j) + Z.b2z (i =? j)%nat * weight j)%Z).
    + rewrite sum_add. f_equal. rewrite (sum_single _ i);
        [|apply seq_NoDup|apply in_seq; lia|intros]; compare_all.
    + intros j Hj%in_seq. rewrite get_up by lia. compare_all.
  - replace i with 0 by lia. rewrite up_zero. lia.
Qed.

Lemma weigh_lower weight i c :
  0 < get c i ->
  weigh weight (lower i c) = (weigh weight c - weight i + Z.b2z (1 <? i)%nat * weight (i - 1)%nat)%Z.
Proof.
  intros H. pose proof (get_pos _ _ H). rewrite <- (up_down i c H) at 2.
  unfold lower. rewrite !weigh_up by lengths. compare_all.
Qed.

Lemma weigh_tabulate weight k f :
  weigh weight (tabulate k f) = sum (seq 1 k) (fun i => weight i * Z.of_nat (f i))%Z.
Proof.
  unfold weigh. rewrite length_tabulate. apply sum_ext. intros i Hi%in_seq.
  now rewrite get_tabulate by lia.
Qed.

Lemma list_sum_weigh c : Z.of_nat (list_sum c) = weigh (fun _ => 1%Z) c.
Proof.
  unfold weigh. induction c as [|x c IH]; [reflexivity|].
  change (list_sum (x :: c)) with (x + list_sum c). cbn [length seq].
  rewrite sum_cons, <- seq_shift, sum_map, Nat2Z.inj_add, IH. f_equal; [cbn [get nth]; lia|].
  apply sum_ext. intros [|i] Hi%in_seq; [lia|easy].
Qed.

Lemma list_sum_up i c : i <= length c -> list_sum (up i c) = list_sum c + Nat.b2n (0 <? i).
Proof.
  intros H. apply Nat2Z.inj. rewrite Nat2Z.inj_add, !list_sum_weigh, weigh_up by easy. compare_all.
Qed.

Lemma list_sum_down i c : 0 < get c i -> list_sum c = S (list_sum (down i c)).
Proof.
  intros H. pose proof (get_pos _ _ H). rewrite <- (up_down i c H) at 1.
  rewrite list_sum_up by lengths. compare_all.
Qed.
