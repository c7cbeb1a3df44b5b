(** A deal read backwards has the same peak. *)

From Coq Require Import List Arith Lia Permutation.
From ExactDeal Require Import Piles Sums Peak.
Open Scope nat_scope.

(** A pile is a value with cards on both sides of the cut, so the sides can swap. *)
Lemma piles_either_side front back : piles (front ++ back) front = piles (front ++ back) back.
Proof. apply count_ext. intros v _. unfold has_pile. rewrite copies_app. compare_all; easy. Qed.

(** The reversed deal after [t] cards is the deal with [t] cards to go. *)
Lemma piles_reversed deal t :
  piles (rev deal) (firstn t (rev deal)) = piles deal (firstn (length deal - t) deal).
Proof.
  rewrite firstn_rev. set (cut := length deal - t).
  pose proof (piles_either_side (firstn cut deal) (skipn cut deal)) as H.
  rewrite firstn_skipn in H. rewrite H. apply piles_permutation; symmetry; apply Permutation_rev.
Qed.

Lemma peak_reversed_le deal : peak (rev deal) <= peak deal.
Proof. apply peak_le. intros t _. rewrite piles_reversed. apply peak_le; lia. Qed.

Theorem peak_reversed deal : peak (rev deal) = peak deal.
Proof.
  apply Nat.le_antisymm; [apply peak_reversed_le|].
  rewrite <- (rev_involutive deal) at 1. apply peak_reversed_le.
Qed.
