(** The step from cards to classes: a sum over the cards left becomes a sum over
    how many cards a value has left. Both pile methods rest on it. *)

From Coq Require Import List Arith ZArith Lia Permutation.
From ExactDeal Require Import Piles Sums Orders Peak Tally.
Import ListNotations.
Open Scope nat_scope.

(** Part of the deck is dealt, and [rest] is what remains. *)
Definition splits (deck dealt rest : list nat) : Prop :=
  forall v, copies v dealt + copies v rest = copies v deck.

Lemma splits_at_start deck : splits deck [] deck.
Proof. easy. Qed.

Lemma copies_pick v rest x others :
  In (x, others) (picks rest) -> copies v rest = Nat.b2n (x =? v) + copies v others.
Proof. intros H%pick_permutes. now rewrite (copies_permutation v _ _ H), copies_cons. Qed.

Lemma splits_pick deck dealt rest x others :
  splits deck dealt rest -> In (x, others) (picks rest) -> splits deck (x :: dealt) others.
Proof. intros H Hpick v. rewrite <- H, copies_cons, (copies_pick v _ _ _ Hpick). lia. Qed.

Lemma splits_values deck dealt rest : splits deck dealt rest -> incl rest (values deck).
Proof. intros H v Hv%copies_pos. apply in_values. rewrite <- H. lia. Qed.

Lemma pick_in rest x others : In (x, others) (picks rest) -> In x rest.
Proof. intros ->%pick_permutes. now left. Qed.

(** Entry [d] counts the chosen values that have [d] cards in [rest]. *)
Definition census (k : nat) (vs : list nat) (chosen : nat -> bool) (rest : list nat) : tally :=
  tabulate k (fun d => count vs (fun v => chosen v && (copies v rest =? d))%bool).

Lemma length_census k vs chosen rest : length (census k vs chosen rest) = k.
Proof. apply length_tabulate. Qed.

#[export] Hint Rewrite length_census : lengths.

Lemma sum_by_value vs cards f :
  NoDup vs -> incl cards vs -> sum cards f = sum vs (fun v => Z.of_nat (copies v cards) * f v)%Z.
Proof.
  intros Hvs. induction cards as [|x cards IH]; [intros _; now rewrite (sum_zero vs)|].
  intros [Hx Hcards]%incl_cons_inv. rewrite sum_cons, IH by easy.
  replace (f x) with (sum vs (fun v => Z.b2z (x =? v)%nat * f v)%Z).
  - rewrite <- sum_add. apply sum_ext. intros v _. rewrite copies_cons. compare_all.
  - rewrite (sum_single _ x); auto; intros; compare_all.
Qed.

Lemma weigh_census weight k vs chosen rest :
  (forall v, copies v rest <= k) ->
  weigh weight (census k vs chosen rest) =
  sum vs (fun v => Z.b2z (chosen v && (0 <? copies v rest)%nat) * weight (copies v rest))%Z.
Proof.
  intros Hk. unfold census. rewrite weigh_tabulate.
  erewrite sum_ext by (intros; rewrite count_sum, sum_scale; reflexivity).
  rewrite sum_swap. apply sum_ext. intros v _. specialize (Hk v).
  destruct (Nat.ltb_spec 0 (copies v rest)).
  - rewrite (sum_single _ (copies v rest)); [|apply seq_NoDup|apply in_seq; lia|intros];
      destruct (chosen v); compare_all.
  - rewrite sum_zero; [|intros d Hd%in_seq]; destruct (chosen v); cbn [andb Z.b2z]; compare_all; lia.
Qed.

(** A class of values with [d] cards left each offers [d] times its size in cards. *)
Lemma sum_by_class k vs chosen rest (f : nat -> Z) :
  NoDup vs -> incl rest vs -> (forall v, copies v rest <= k) ->
  sum rest (fun x => Z.b2z (chosen x) * f (copies x rest))%Z =
  weigh (fun d => Z.of_nat d * f d)%Z (census k vs chosen rest).
Proof.
  intros Hvs Hrest Hk. rewrite weigh_census, (sum_by_value vs) by easy.
  apply sum_ext. intros v _. destruct (chosen v); compare_all.
  replace (copies v rest) with 0; lia.
Qed.

(** Dealing [x] takes its value out of one class and puts it in the one below,
    in so far as it is chosen before and after. *)
Lemma census_pick k vs before after rest x others :
  NoDup vs -> In x vs -> In (x, others) (picks rest) -> (forall v, v <> x -> after v = before v) ->
  census k vs after others =
  up (if after x then copies x rest - 1 else 0)
     (down (if before x then copies x rest else 0) (census k vs before rest)).
Proof.
  intros Hvs Hx Hpick Hsame. apply tally_ext; [lengths|].
  autorewrite with lengths. intros d Hd.
  rewrite get_up, get_down by lengths. unfold census. rewrite !get_tabulate by easy.
  set (old := fun v => (before v && (copies v rest =? d))%bool).
  set (new := fun v => (after v && (copies v others =? d))%bool).
  assert (Hchange : count vs new + Nat.b2n (old x) = count vs old + Nat.b2n (new x)).
  { apply count_change; auto. intros v Hv. unfold old, new.
    rewrite Hsame, (copies_pick v _ _ _ Hpick) by easy. now destruct (Nat.eqb_spec x v); [subst|]. }
  pose proof (copies_pick x _ _ _ Hpick) as Hleft. rewrite Nat.eqb_refl in Hleft. simpl in Hleft.
  revert Hchange. generalize (count vs new) (count vs old). unfold old, new. intros a b.
  destruct (after x), (before x); compare_all.
Qed.
