(** The states of the [counting] method, and their mirror images. *)

From Coq Require Import List Bool Arith ZArith Lia Permutation.
From ExactDeal Require Import Piles Sums Tally Counting.
Import ListNotations.
Open Scope nat_scope.

Definition zeros (k : nat) : tally := tabulate k (fun _ => 0).

Lemma length_zeros k : length (zeros k) = k.
Proof. apply length_tabulate. Qed.

Lemma length_mirror n k c : length (mirror n k c) = k.
Proof. apply length_tabulate. Qed.

#[export] Hint Rewrite length_zeros length_mirror : lengths.

Lemma get_zeros k i : get (zeros k) i = 0.
Proof.
  destruct (Nat.eq_0_gt_0_cases (get (zeros k) i)) as [|H%get_pos]; [easy|].
  rewrite length_zeros in H. now apply get_tabulate.
Qed.

Lemma weigh_zeros weight k : weigh weight (zeros k) = 0%Z.
Proof. apply sum_zero. intros. rewrite get_zeros. lia. Qed.

Lemma list_sum_zeros k : list_sum (zeros k) = 0.
Proof. apply Nat2Z.inj. now rewrite list_sum_weigh, weigh_zeros. Qed.

Lemma in_tallies k : forall n c, In c (tallies k n) <-> length c = k /\ list_sum c <= n.
Proof.
  induction k as [|k IH]; intros n c; cbn [tallies].
  - destruct c; simpl; intuition (easy || lia).
  - rewrite in_flat_map. split.
    + intros (x & Hx%in_seq & (d & <- & Hd%IH)%in_map_iff). simpl. lia.
    + destruct c as [|x d]; [easy|]. intros H. simpl in H. exists x.
      split; [apply in_seq|apply in_map, IH]; lia.
Qed.

Lemma tallies_distinct k : forall n, NoDup (tallies k n).
Proof.
  induction k as [|k IH]; intros n; [repeat constructor; easy|].
  apply (NoDup_heads_tails (fun x => x)); [rewrite map_id; apply seq_NoDup|auto].
Qed.

Lemma in_states n k t c : In c (states n k t) <-> In c (tallies k n) /\ cards_dealt c = Z.of_nat t.
Proof. unfold states. now rewrite filter_In, Z.eqb_eq. Qed.

Lemma states_distinct n k t : NoDup (states n k t).
Proof. apply NoDup_filter, tallies_distinct. Qed.

(** ** One more value, seen [i] times *)

Lemma up_in_tallies n k i e : i <= k -> In e (tallies k n) -> In (up i e) (tallies k (S n)).
Proof.
  rewrite !in_tallies. intros Hi He. rewrite length_up, list_sum_up by lia. compare_all.
Qed.

Lemma seen_up n k i e j :
  i <= k -> j <= k -> In e (tallies k n) -> seen (S n) (up i e) j = seen n e j + Nat.b2n (i =? j).
Proof.
  intros Hi Hj He%in_tallies. unfold seen. destruct (Nat.eqb_spec j 0).
  - rewrite list_sum_up by lia. compare_all.
  - apply get_up. lia.
Qed.

Lemma get_mirror n k c i : 1 <= i <= k -> get (mirror n k c) i = seen n c (k - i).
Proof. intros. unfold mirror. now rewrite get_tabulate. Qed.

Lemma mirror_up n k i e :
  i <= k -> In e (tallies k n) -> mirror (S n) k (up i e) = up (k - i) (mirror n k e).
Proof.
  intros Hi He. apply tally_ext; [lengths|]. autorewrite with lengths. intros j Hj.
  rewrite get_up, !get_mirror, (seen_up n k) by (easy || lengths). compare_all.
Qed.

Lemma cards_up i e : i <= length e -> cards_dealt (up i e) = (cards_dealt e + Z.of_nat i)%Z.
Proof. intros H. unfold cards_dealt. rewrite weigh_up by easy. compare_all. Qed.

Lemma open_piles_up k i e :
  i <= length e -> open_piles k (up i e) = (open_piles k e + Z.b2z ((0 <? i) && (i <? k))%nat)%Z.
Proof. intros H. unfold open_piles. rewrite weigh_up by easy. compare_all. Qed.

Lemma matchings_up k i e :
  length e = k -> i <= k ->
  matchings k (up i e) =
  ((if ((0 <? i) && (i <? k))%nat then Z.of_nat (get e i) + 1 else 1) * matchings k e)%Z.
Proof.
  intros He Hi. unfold matchings. destruct ((0 <? i) && (i <? k))%bool eqn:Hopen.
  - assert (0 < i < k) by (revert Hopen; compare_all).
    apply (product_change _ i); [apply seq_NoDup|apply in_seq; lia| |intros j Hj%in_seq Hne];
      rewrite get_up by lia; compare_all.
    + rewrite Nat.add_1_r. cbn [factorial]. lia.
    + now rewrite Nat.add_0_r.
  - rewrite Z.mul_1_l. apply product_ext. intros j Hj%in_seq. f_equal.
    rewrite get_up by lia. revert Hopen. compare_all.
Qed.

Lemma take_out_value n k i c :
  In c (tallies k (S n)) -> 0 < seen (S n) c i -> exists e, In e (tallies k n) /\ up i e = c.
Proof.
  intros Hc%in_tallies. unfold seen. destruct (Nat.eqb_spec i 0) as [->|]; intros Hseen.
  - exists c. rewrite in_tallies, up_zero. intuition lia.
  - exists (down i c). rewrite in_tallies, up_down, length_down by easy.
    rewrite (list_sum_down i) in Hc by easy. intuition lia.
Qed.

(** A sum over the states that have a value seen [i] times is a sum over the other values. *)
Lemma sum_with_value n k i (f : tally -> Z) :
  i <= k ->
  sum (tallies k (S n)) (fun c => Z.b2z (0 <? seen (S n) c i)%nat * f c)%Z =
  sum (tallies k n) (fun e => f (up i e)).
Proof.
  intros Hi. rewrite <- sum_filter, <- (sum_map (up i)). apply sum_permutation, NoDup_Permutation.
  - apply NoDup_filter, tallies_distinct.
  - apply FinFun.Injective_map_NoDup; [|apply tallies_distinct].
    intros a b H. now rewrite <- (down_up i a), H, down_up.
  - intros c. rewrite filter_In, in_map_iff, Nat.ltb_lt. split.
    + intros [Hc Hseen]. destruct (take_out_value n k i c Hc Hseen) as (e & ? & ?). eauto.
    + intros (e & <- & He). split; [now apply up_in_tallies|].
      rewrite (seen_up n k) by easy. compare_all.
Qed.

Lemma zeros_or_occupied c : c = zeros (length c) \/ exists i, 0 < get c i.
Proof.
  destruct (Forall_Exists_dec (fun i => get c i = 0) (fun i => Nat.eq_dec _ _) (seq 1 (length c)))
    as [Hall|(i & _ & Hi)%Exists_exists]; [left|right; exists i; lia].
  apply tally_ext; [lengths|]. rewrite length_zeros. intros i Hi. rewrite get_zeros.
  rewrite Forall_forall in Hall. apply Hall, in_seq. lia.
Qed.

(** Every state is built one value at a time. *)
Lemma tallies_induction k (P : nat -> tally -> Prop) :
  P 0 (zeros k) ->
  (forall n i e, i <= k -> length e = k -> In e (tallies k n) -> P n e -> P (S n) (up i e)) ->
  forall n c, In c (tallies k n) -> P n c.
Proof.
  intros Hnone Hmore. induction n as [|n IH]; intros c Hc;
    pose proof (proj1 (in_tallies _ _ _) Hc) as [Hlength Hsum].
  - destruct (zeros_or_occupied c) as [->|[i Hi%list_sum_down]]; [now rewrite Hlength|lia].
  - assert (exists i, i <= k /\ 0 < seen (S n) c i) as (i & Hi & Hseen).
    { unfold seen. destruct (zeros_or_occupied c) as [->|[i Hi]].
      - exists 0. rewrite list_sum_zeros. compare_all.
      - exists i. pose proof (get_pos _ _ Hi). compare_all. }
    destruct (take_out_value n k i c Hc Hseen) as (e & He & <-).
    rewrite length_up in Hlength. auto.
Qed.

(** ** Mirror images *)

Lemma mirror_of_nothing k : mirror 0 k (zeros k) = zeros k.
Proof. apply map_ext. intros i. unfold seen. rewrite get_zeros. compare_all. Qed.

Lemma mirror_in_tallies k : forall n c, In c (tallies k n) -> In (mirror n k c) (tallies k n).
Proof.
  apply tallies_induction.
  - rewrite mirror_of_nothing, in_tallies, list_sum_zeros. lengths.
  - intros. rewrite mirror_up by easy. apply up_in_tallies; [lia|easy].
Qed.

Lemma mirror_twice k : forall n c, In c (tallies k n) -> mirror n k (mirror n k c) = c.
Proof.
  apply tallies_induction; [now rewrite !mirror_of_nothing|].
  intros n i e Hi _ He IH. rewrite !mirror_up, IH by (auto using mirror_in_tallies; lia).
  f_equal. lia.
Qed.

Lemma cards_mirror k : forall n c,
  In c (tallies k n) -> (cards_dealt (mirror n k c) + cards_dealt c = Z.of_nat (k * n))%Z.
Proof.
  apply tallies_induction.
  - rewrite mirror_of_nothing. unfold cards_dealt. rewrite weigh_zeros. lia.
  - intros. rewrite mirror_up, !cards_up by (easy || lengths). lia.
Qed.

Lemma open_piles_mirror k : forall n c,
  In c (tallies k n) -> open_piles k (mirror n k c) = open_piles k c.
Proof.
  apply tallies_induction; [now rewrite mirror_of_nothing|].
  intros. rewrite mirror_up, !open_piles_up by (easy || lengths). compare_all.
Qed.

Lemma matchings_mirror k : forall n c,
  In c (tallies k n) -> matchings k (mirror n k c) = matchings k c.
Proof.
  apply tallies_induction; [now rewrite mirror_of_nothing|].
  intros n i e Hi Hlength He IH. rewrite mirror_up, !matchings_up, IH by (easy || lengths).
  compare_all. rewrite get_mirror by lia. replace (k - (k - i)) with i by lia.
  unfold seen. compare_all.
Qed.

Lemma mirror_in_states n k t r c :
  t + r = k * n -> In c (states n k t) -> In (mirror n k c) (states n k r).
Proof.
  rewrite !in_states. intros Hcards [Hc Ht]. pose proof (cards_mirror k n c Hc).
  split; [now apply mirror_in_tallies|lia].
Qed.

Lemma lower_in_states n k t c i :
  0 < get c i -> In c (states n k (S t)) -> In (lower i c) (states n k t).
Proof.
  intros Hi. pose proof (get_pos _ _ Hi). rewrite !in_states, !in_tallies, length_lower.
  unfold cards_dealt. rewrite weigh_lower, (list_sum_down i c) by easy.
  unfold lower. rewrite list_sum_up by lengths. compare_all.
Qed.

Lemma first_states n k c : In c (states n k 0) <-> c = zeros k.
Proof.
  rewrite in_states. split.
  - intros [Hc Hcards].
    enough (0 <= cards_dealt c /\ (cards_dealt c = 0 -> c = zeros k))%Z by tauto.
    clear Hcards. revert n c Hc. apply tallies_induction.
    + unfold cards_dealt. now rewrite weigh_zeros.
    + intros n i e Hi Hlength _ [Hpos IH]. rewrite cards_up by lia. split; [lia|].
      intros Hcards. replace i with 0 by lia. rewrite up_zero. apply IH. lia.
  - intros ->. rewrite in_tallies, list_sum_zeros. split; [lengths|apply weigh_zeros].
Qed.
