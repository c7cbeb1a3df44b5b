(** W counts deals. This is time reversal at work: the cards still to come, read
    from the end, are a partial deal whose state is their census. *)

From Coq Require Import List Bool Arith ZArith Lia Permutation.
From ExactDeal Require Import Piles Sums Orders Peak Tally Census Counting CountingStates.
Import ListNotations.
Open Scope Z_scope.

(** W forgets labels. These are the ways to put them back: which value each
    block of positions is, and which of its cards lies where. *)
Definition labellings (k : nat) (c : tally) : Z :=
  product (seq 1 k) (fun i => factorial (get c i) * factorial i ^ Z.of_nat (get c i)).

Lemma labellings_zeros k : labellings k (zeros k) = 1.
Proof. apply product_one. intros. now rewrite get_zeros. Qed.

Lemma labellings_up k i e :
  length e = k -> (1 <= i <= k)%nat ->
  labellings k (up i e) = (Z.of_nat (get e i) + 1) * factorial i * labellings k e.
Proof.
  intros He Hi.
  apply (product_change _ i); [apply seq_NoDup|apply in_seq; lia| |intros j Hj%in_seq Hne];
    rewrite get_up by lia.
  - rewrite Nat.eqb_refl, Nat.add_1_r. cbn [factorial]. rewrite Nat2Z.inj_succ, Z.pow_succ_r; lia.
  - destruct (Nat.eqb_spec i j); [congruence|]. now rewrite Nat.add_0_r.
Qed.

Lemma labellings_lower k i c :
  length c = k -> (0 < get c i)%nat ->
  Z.of_nat i * Z.of_nat (get c i) * labellings k (lower i c) = choices c i * labellings k c.
Proof.
  intros Hc Hi. pose proof (get_pos _ _ Hi) as Hrange. rewrite <- (up_down i c Hi).
  pose proof (length_down i c) as He. revert He. generalize (down i c) as e. intros e He.
  rewrite lower_up, (labellings_up k i), get_up, Nat.eqb_refl by lia. unfold choices.
  destruct (Nat.eqb_spec i 1) as [->|].
  - rewrite up_zero. change (factorial 1) with 1. cbn [Nat.b2n]. lia.
  - rewrite labellings_up, get_up by lia. destruct (Nat.eqb_spec i (i - 1)); [lia|].
    destruct i as [|i]; [lia|]. replace (S i - 1)%nat with i by lia. cbn [factorial Nat.b2n]. lia.
Qed.

Lemma W_negative k t c j : j < 0 -> W k t c j = 0.
Proof. intros H. destruct t; cbn [W]; compare_all. Qed.

Lemma W_next k t c j : 0 <= j -> W k (S t) c j = recurrence k (W k t) c j.
Proof. intros H. cbn [W]. compare_all. Qed.

Section UniformDeck.
  Context (n k m : nat).

  Let deck := deck_of n k.
  Let state_of := census k (values deck) (fun _ => true).
  Let count_at t c := W k t c (Z.of_nat m - open_piles k c) * labellings k c.

  Lemma at_most_k_left dealt rest : splits deck dealt rest -> forall v, (copies v rest <= k)%nat.
  Proof. intros H v. generalize (H v). unfold deck. rewrite copies_deck_of. compare_all. Qed.

  Lemma open_piles_counts_piles dealt rest :
    splits deck dealt rest -> open_piles k (state_of rest) = Z.of_nat (piles deck dealt).
  Proof.
    intros H. unfold open_piles, state_of. rewrite weigh_census by eauto using at_most_k_left.
    etransitivity; [|symmetry; apply count_sum]. apply sum_ext. intros v Hv%copies_of_value.
    fold deck in Hv. unfold has_pile. specialize (H v). compare_all.
  Qed.

  Lemma count_at_next t c :
    length c = k -> open_piles k c <= Z.of_nat m ->
    weigh (fun i => Z.of_nat i * count_at t (lower i c)) c = count_at (S t) c.
  Proof.
    intros Hc Hwithin. unfold count_at, weigh. rewrite W_next, Hc by lia. unfold recurrence.
    rewrite Z.mul_comm, sum_filter, sum_scale. apply sum_ext. intros i Hi%in_seq.
    destruct (Nat.ltb_spec 0 (get c i)) as [Hheld|]; cbn [Z.b2z]; [|replace (get c i) with O; lia].
    replace (Z.of_nat m - open_piles k (lower i c)) with (Z.of_nat m - open_piles k c + shift k i)
      by (unfold open_piles, shift; rewrite weigh_lower by easy; compare_all).
    set (earlier := W _ _ _ _). pose proof (labellings_lower k i c Hc Hheld) as H.
    apply (f_equal (Z.mul earlier)) in H. lia.
  Qed.

  Lemma W_counts_endings t : forall dealt rest,
    splits deck dealt rest -> length rest = t ->
    sum (draws t rest)
        (fun future => Z.b2z (max (piles deck dealt) (later_peak deck dealt future) <=? m)%nat)
    = count_at t (state_of rest).
  Proof.
    induction t as [|t IH]; intros dealt rest Hsplit Hlength;
      pose proof (open_piles_counts_piles _ _ Hsplit) as Hpiles.
    - destruct rest; [|easy]. unfold count_at. rewrite Hpiles.
      replace (state_of []) with (zeros k).
      + rewrite labellings_zeros. cbn [draws W]. rewrite sum_cons, sum_nil. cbn [later_peak].
        compare_all.
      + apply map_ext_in. intros [|d] Hd%in_seq; [lia|].
        symmetry. exact (count_const (values deck) false).
    - destruct (le_lt_dec (piles deck dealt) m).
      2:{ unfold count_at. rewrite W_negative by lia. apply sum_zero. intros. compare_all. }
      rewrite <- count_at_next by (unfold state_of in *; lengths). unfold state_of at 2.
      rewrite <- sum_by_class by eauto using values_distinct, splits_values, at_most_k_left.
      apply sum_draws. intros x others Hpick. cbn [Z.b2z]. rewrite Z.mul_1_l.
      replace (lower (copies x rest) (state_of rest)) with (state_of others).
      + rewrite <- (IH (x :: dealt)) by eauto using splits_pick, pick_length.
        apply sum_ext. intros future _. cbn [later_peak]. compare_all.
      + apply (census_pick _ _ (fun _ => true) (fun _ => true)); auto using values_distinct.
        eapply splits_values; eauto using pick_in.
  Qed.

  Lemma state_of_deck : (0 < k)%nat -> state_of deck = mirror n k (zeros k).
  Proof.
    intros Hk. apply map_ext_in. intros d Hd%in_seq.
    rewrite (count_ext _ _ (fun _ => k =? d)%nat) by (intros v Hv; unfold deck; now rewrite copies_of_value).
    unfold seen, deck. rewrite count_const, values_deck_of, list_sum_zeros, get_zeros by easy.
    compare_all.
  Qed.
End UniformDeck.

(** n! k!^n: the orders that are one deal once labels are forgotten. *)
Definition relabellings (n k : nat) : Z := factorial n * factorial k ^ Z.of_nat n.

Definition orders_within (n k m : nat) : Z :=
  sum (orders (deck_of n k)) (fun deal => Z.b2z (peak deal <=? m)%nat).

(** The state (0, ..., 0, n) at the end of a deal. *)
Definition last_state (n k : nat) : tally := mirror n k (zeros k).

Lemma labellings_last n k : (0 < k)%nat -> labellings k (last_state n k) = relabellings n k.
Proof.
  intros Hk. unfold labellings, last_state.
  rewrite (product_change _ k (relabellings n k) (fun _ => 1)), product_one;
    [lia|easy|apply seq_NoDup|apply in_seq; lia| |intros i Hi%in_seq Hne];
    rewrite get_mirror by lia; unfold seen, relabellings; rewrite list_sum_zeros, get_zeros.
  - rewrite Nat.sub_diag, Nat.sub_0_r. cbn [Nat.eqb]. lia.
  - now destruct (Nat.eqb_spec (k - i) 0); [lia|].
Qed.

(** Run to the end of the deck, the recurrence counts the deals within [m] piles. *)
Theorem W_counts_orders n k m :
  (0 < k)%nat ->
  W k (k * n) (last_state n k) (Z.of_nat m) * relabellings n k = orders_within n k m.
Proof.
  intros Hk. pose proof (splits_at_start (deck_of n k)) as Hstart.
  pose proof (W_counts_endings n k m _ _ _ Hstart (length_deck_of n k)) as H. cbv beta in H.
  rewrite (open_piles_counts_piles n k _ _ Hstart), piles_at_start, Z.sub_0_r, state_of_deck in H by easy.
  rewrite <- labellings_last by easy. unfold last_state. rewrite <- H, <- length_deck_of.
  apply sum_ext. intros deal Hdeal%orders_are_the_permutations.
  now rewrite (peak_card_by_card _ _ Hdeal).
Qed.
