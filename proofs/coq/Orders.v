(** [orders] lists each arrangement of the physical cards exactly once. *)

From Coq Require Import List Arith ZArith Lia Permutation.
From ExactDeal Require Import Piles Sums.
Import ListNotations.
Open Scope nat_scope.

Lemma picked_cards cards : map fst (picks cards) = cards.
Proof.
  induction cards as [|x rest IH]; simpl; f_equal.
  rewrite map_map. rewrite <- IH at 2. apply map_ext. now intros [].
Qed.

Lemma pick_permutes cards x others : In (x, others) (picks cards) -> Permutation cards (x :: others).
Proof.
  revert others. induction cards as [|y rest IH]; simpl; [easy|].
  intros others [[= -> ->]|([z left] & [= -> <-] & Hin)%in_map_iff]; [easy|].
  rewrite (IH _ Hin). apply perm_swap.
Qed.

Lemma pick_length cards x others t :
  In (x, others) (picks cards) -> length cards = S t -> length others = t.
Proof. intros H%pick_permutes%Permutation_length. simpl in H. lia. Qed.

Lemma in_draws t : forall cards deal,
  length cards = t -> In deal (draws t cards) <-> Permutation cards deal.
Proof.
  induction t as [|t IH]; intros cards deal Hlength; simpl.
  - destruct cards; [|easy]. split; [now intros [<-|[]]|]. intros ->%Permutation_nil. auto.
  - rewrite in_flat_map. split.
    + intros ([x others] & Hpick & (rest & <- & Hrest)%in_map_iff).
      rewrite (pick_permutes _ _ _ Hpick). constructor. apply IH; eauto using pick_length.
    + intros Hperm. destruct deal as [|x rest].
      { apply Permutation_length in Hperm. simpl in Hperm. lia. }
      assert (Hx : In x (map fst (picks cards))) by (rewrite picked_cards, Hperm; now left).
      apply in_map_iff in Hx as ([y others] & Hy & Hpick). simpl in Hy. subst y.
      exists (x, others). split; [easy|]. apply in_map, IH; [eauto using pick_length|].
      apply (Permutation_cons_inv (a := x)). now rewrite <- (pick_permutes _ _ _ Hpick).
Qed.

Theorem orders_are_the_permutations deck deal : In deal (orders deck) <-> Permutation deck deal.
Proof. now apply in_draws. Qed.

(** A sum over deals, split by the first card. *)
Lemma sum_draws t cards f (after : nat -> Z) :
  (forall x others, In (x, others) (picks cards) ->
     sum (draws t others) (fun rest => f (x :: rest)) = after x) ->
  sum (draws (S t) cards) f = sum cards after.
Proof.
  intros H. simpl. rewrite sum_flat_map. rewrite <- (picked_cards cards) at 2.
  rewrite sum_map. apply sum_ext. intros [x others] Hpick. rewrite sum_map. now apply H.
Qed.

Lemma draws_count t : forall cards,
  length cards = t -> sum (draws t cards) (fun _ => 1%Z) = factorial t.
Proof.
  induction t as [|t IH]; intros cards Hlength; [reflexivity|].
  rewrite (sum_draws _ _ _ (fun _ => factorial t)) by eauto using pick_length.
  now rewrite sum_const, Hlength.
Qed.

Theorem orders_count deck : length (orders deck) = fact (length deck).
Proof.
  pose proof (draws_count _ deck eq_refl) as H. rewrite sum_const, factorial_fact in H.
  unfold orders. lia.
Qed.

(** Cards that can be told apart give no order twice... *)
Theorem orders_distinct deck : NoDup deck -> NoDup (orders deck).
Proof.
  unfold orders. generalize (length deck) as t. intros t. revert deck.
  induction t as [|t IH]; intros deck Hdeck; simpl; [repeat constructor; easy|].
  rewrite (flat_map_ext _ (fun p => map (cons (fst p)) (draws t (snd p)))) by now intros [].
  apply NoDup_heads_tails; [now rewrite picked_cards|].
  intros [x others] Hpick%pick_permutes. apply IH.
  rewrite Hpick in Hdeck. now inversion Hdeck.
Qed.

Lemma picks_map value cards :
  picks (map value cards) = map (fun '(x, others) => (value x, map value others)) (picks cards).
Proof.
  induction cards as [|x rest IH]; simpl; f_equal.
  rewrite IH, !map_map. apply map_ext. now intros [].
Qed.

(** ...and equal cards are shuffled as distinct ones are, then read by value. *)
Theorem orders_ignore_values (value : nat -> nat) deck :
  orders (map value deck) = map (map value) (orders deck).
Proof.
  unfold orders. rewrite map_length. generalize (length deck) as t. intros t. revert deck.
  induction t as [|t IH]; intros deck; simpl; [easy|].
  rewrite picks_map, !flat_map_concat_map, concat_map, !map_map. f_equal.
  apply map_ext. intros [x others]. now rewrite IH, !map_map.
Qed.
