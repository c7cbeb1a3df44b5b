(** The join of two parts of a deal counts the deals, wherever the cut is made.

    Moving the cut by one card changes nothing: on either side of that card, the
    join is the same sum over what the card does. At the very start of the deal,
    the join is the recurrence run to full length. *)

From Coq Require Import List Bool Arith ZArith Lia Permutation.
From ExactDeal Require Import Piles Sums Tally Counting CountingStates CountingRecurrence.
Import ListNotations.
Open Scope Z_scope.

Lemma W_times_next k t r c d j :
  W k t c j * W k (S r) d j =
  sum (seq 1 k) (fun i =>
    Z.b2z (0 <? get d i)%nat * (W k t c j * choices d i * W k r (lower i d) (j + shift k i))).
Proof.
  destruct (Z.ltb_spec j 0).
  - rewrite (W_negative k t), sum_zero by (intros; lia). lia.
  - rewrite W_next by easy. unfold recurrence. rewrite sum_filter, sum_scale.
    apply sum_ext. intros. ring.
Qed.

Lemma choices_up i e : (1 <= i <= length e)%nat -> choices (up i e) i = choices e i.
Proof.
  intros H. unfold choices. destruct (Nat.eqb_spec i 1); [easy|]. rewrite get_up by lia. compare_all.
Qed.

Section OneCard.
  (** There are [S n] values, and [t] cards before this one and [r] after it. *)
  Context (n k m t r : nat).

  Let slack c := Z.of_nat m - open_piles k c.

  (** The deals in which the card is the [i]th of its value, and the other values stand at [e]. *)
  Definition crossing (i : nat) (e : tally) : Z :=
    Z.b2z (cards_dealt e + Z.of_nat i =? Z.of_nat (S t))
    * (W k t (up (i - 1) e) (slack (up (i - 1) e)) * choices e i)
    * (W k r (up (k - i) (mirror n k e)) (slack (up i e)) * choices (mirror n k e) (S k - i))
    * matchings k e.

  Lemma matchings_before i e :
    length e = k -> (1 <= i <= k)%nat -> matchings k (up (i - 1) e) = choices e i * matchings k e.
  Proof. intros He Hi. rewrite matchings_up by lia. unfold choices. compare_all. Qed.

  Lemma matchings_after i e :
    length e = k -> (1 <= i <= k)%nat ->
    matchings k (up i e) = choices (mirror n k e) (S k - i) * matchings k e.
  Proof.
    intros He Hi. rewrite matchings_up by lia. unfold choices. compare_all.
    rewrite get_mirror by lia. replace (k - (S k - i - 1))%nat with i by lia.
    unfold seen. compare_all.
  Qed.

  Lemma slack_shift i e :
    length e = k -> (1 <= i <= k)%nat ->
    slack (up i e) + shift k i = slack (up (i - 1) e)
    /\ slack (up (i - 1) e) + shift k (S k - i) = slack (up i e).
  Proof. intros He Hi. unfold slack, shift. rewrite !open_piles_up by lia. compare_all. Qed.

  Lemma join_after_card :
    join (S n) k m (S t) r = sum (seq 1 k) (fun i => sum (tallies k n) (crossing i)).
  Proof.
    set (term i c := Z.b2z (cards_dealt c =? Z.of_nat (S t)) * matchings k c *
      (W k r (mirror (S n) k c) (slack c) * choices c i * W k t (lower i c) (slack c + shift k i))).
    transitivity (sum (tallies k (S n)) (fun c =>
      sum (seq 1 k) (fun i => Z.b2z (0 <? seen (S n) c i)%nat * term i c))).
    - unfold join, states, join_term. rewrite sum_filter. apply sum_ext. intros c _. fold (slack c).
      rewrite (Z.mul_comm _ (matchings k c)), (Z.mul_comm (W k (S t) _ _)), W_times_next, !sum_scale.
      apply sum_ext. intros [|i] Hi%in_seq; [lia|]. unfold term, seen. cbn [Nat.eqb]. ring.
    - rewrite sum_swap. apply sum_ext. intros i Hi%in_seq. rewrite sum_with_value by lia.
      apply sum_ext. intros e He. pose proof (proj1 (in_tallies _ _ _) He) as [Hlength _].
      destruct (slack_shift i e) as [Hslack _]; [lia..|]. unfold term, crossing.
      rewrite Hslack, lower_up, mirror_up, cards_up, choices_up, matchings_after by (easy || lia). ring.
  Qed.

  Lemma join_before_card :
    join (S n) k m t (S r) = sum (seq 1 k) (fun i => sum (tallies k n) (crossing i)).
  Proof.
    set (term i c := let d := mirror (S n) k c in
      Z.b2z (cards_dealt c =? Z.of_nat t) * matchings k c *
      (W k t c (slack c) * choices d i * W k r (lower i d) (slack c + shift k i))).
    transitivity (sum (tallies k (S n)) (fun c =>
      sum (seq 1 k) (fun i => Z.b2z (0 <? seen (S n) c (k - i))%nat * term i c))).
    - unfold join, states, join_term. rewrite sum_filter. apply sum_ext. intros c _. fold (slack c).
      rewrite (Z.mul_comm _ (matchings k c)), W_times_next, !sum_scale.
      apply sum_ext. intros i Hi%in_seq. rewrite get_mirror by lia. unfold term. ring.
    - rewrite sum_swap, sum_backwards. apply sum_ext. intros i Hi%in_seq.
      replace (k - (S k - i))%nat with (i - 1)%nat by lia. rewrite sum_with_value by lia.
      apply sum_ext. intros e He. pose proof (proj1 (in_tallies _ _ _) He) as [Hlength _].
      destruct (slack_shift i e) as [_ Hslack]; [lia..|]. unfold term, crossing.
      rewrite Hslack, mirror_up, cards_up, matchings_before by (easy || lia).
      replace (k - (i - 1))%nat with (S k - i)%nat by lia. rewrite lower_up, choices_up by lengths.
      replace (S k - i - 1)%nat with (k - i)%nat by lia. compare_all.
  Qed.
End OneCard.

Lemma join_at_start n k m r : join n k m 0 r = W k r (last_state n k) (Z.of_nat m).
Proof.
  unfold join. rewrite (sum_single _ (zeros k));
    [|apply states_distinct|now apply first_states|now intros c Hc%first_states].
  unfold join_term, open_piles, matchings, last_state.
  rewrite weigh_zeros, Z.sub_0_r, product_one by (intros; now rewrite get_zeros).
  cbn [W]. compare_all.
Qed.

Theorem join_counts_orders n k m t r :
  (0 < k)%nat -> (t + r = k * n)%nat -> join n k m t r * relabellings n k = orders_within n k m.
Proof.
  intros Hk. revert r. induction t as [|t IH]; intros r Hcards.
  - rewrite join_at_start. simpl in Hcards. subst r. now apply W_counts_orders.
  - destruct n as [|n]; [lia|]. rewrite join_after_card, <- join_before_card. apply IH. lia.
Qed.

(** With an even deck cut in the middle, a state and its mirror give equal terms... *)
Lemma join_term_mirror n k m half c :
  In c (tallies k n) -> join_term n k m half half (mirror n k c) = join_term n k m half half c.
Proof.
  intros Hc. unfold join_term. rewrite open_piles_mirror, matchings_mirror, mirror_twice by easy. ring.
Qed.

(** ...so one of each pair may count twice and the other not at all, while a
    state that is its own mirror counts once. *)
Theorem join_by_mirror_pairs n k m t (times : tally -> Z) :
  (t + t = k * n)%nat -> (forall c, In c (states n k t) -> times c + times (mirror n k c) = 2) ->
  sum (states n k t) (fun c => times c * join_term n k m (W k t) (W k t) c) = join n k m t t.
Proof.
  intros Hcards Htimes. unfold join. set (term := join_term n k m (W k t) (W k t)).
  assert (Hpairs : Permutation (states n k t) (map (mirror n k) (states n k t))).
  { apply NoDup_Permutation_bis; [apply states_distinct|now rewrite map_length|].
    intros c Hc. rewrite <- (mirror_twice k n c) by now apply in_states in Hc.
    now apply in_map, (mirror_in_states n k t). }
  apply (Z.mul_reg_l _ _ 2); [easy|]. rewrite <- Z.add_diag.
  rewrite (sum_permutation _ _ _ Hpairs) at 1. rewrite sum_map, <- sum_add, sum_scale.
  apply sum_ext. intros c Hc. rewrite <- (Htimes c Hc). unfold term.
  rewrite join_term_mirror by now apply in_states in Hc. ring.
Qed.
