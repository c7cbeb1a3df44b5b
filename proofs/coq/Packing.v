(** An executable search that returns the best packing. *)

From Coq Require Import List Arith Lia.
From ExactDeal Require Import Piles Sums Peak Tally Flush.
Import ListNotations.
Open Scope nat_scope.

Definition by_rank (suit : list nat) : tally := tabulate 13 (fun rank => copies rank suit).

(** What is left once a window is filled, if it can be. *)
Fixpoint take (window : list nat) (held : tally) : option tally :=
  match window with
  | [] => Some held
  | rank :: window => if 0 <? get held rank then take window (down rank held) else None
  end.

(** Fills [window] 0, 1, ..., [limit] times, and leaves the rest to [others]. *)
Fixpoint try_window (others : tally -> nat) (window : list nat) (limit : nat) (held : tally) : nat :=
  match limit, take window held with
  | S limit, Some rest => max (others held) (S (try_window others window limit rest))
  | _, _ => others held
  end.

Fixpoint search (ws : list (list nat)) (held : tally) : nat :=
  match ws with
  | [] => 0
  | window :: ws => try_window (search ws) window (list_sum held) held
  end.

Definition best_packing (suit : list nat) : nat := search windows (by_rank suit).

Definition covers (held : tally) (cards : list nat) : Prop :=
  forall rank, copies rank cards <= get held rank.

(** [held] can fill [n] windows out of [ws]. *)
Definition fills (ws : list (list nat)) (held : tally) (n : nat) : Prop :=
  exists flushes, incl flushes ws /\ covers held (concat flushes) /\ length flushes = n.

Lemma take_removes window : forall held rest,
  take window held = Some rest ->
  (forall rank, get held rank = copies rank window + get rest rank)
  /\ list_sum held = length window + list_sum rest.
Proof.
  induction window as [|r window IH]; cbn [take length]; intros held rest; [now intros [= ->]|].
  destruct (Nat.ltb_spec 0 (get held r)) as [Hheld|]; [|easy]. intros [Hranks Hsize]%IH. split.
  - intros rank. specialize (Hranks rank). revert Hranks. rewrite copies_cons, get_down.
    compare_all. subst. lia.
  - rewrite (list_sum_down r) by easy. lia.
Qed.

Lemma take_succeeds window : forall held, covers held window -> exists rest, take window held = Some rest.
Proof.
  induction window as [|r window IH]; cbn [take]; intros held H; [eauto|].
  destruct (Nat.ltb_spec 0 (get held r)).
  - apply IH. intros rank. specialize (H rank). rewrite copies_cons in H. rewrite get_down. lia.
  - specialize (H r). rewrite copies_cons, Nat.eqb_refl in H. simpl in H. lia.
Qed.

Lemma fills_none ws held : fills ws held 0.
Proof. exists []. repeat split; [easy|]. intros rank. apply Nat.le_0_l. Qed.

Lemma fills_one_more ws window held rest n :
  In window ws -> take window held = Some rest -> fills ws rest n -> fills ws held (S n).
Proof.
  intros Hwindow [Hranks _]%take_removes (flushes & Hincl & Hcovers & <-).
  exists (window :: flushes). repeat split; [now apply incl_cons|].
  intros rank. simpl. rewrite copies_app, Hranks. specialize (Hcovers rank). lia.
Qed.

Lemma search_is_reached all ws : incl ws all -> forall held, fills all held (search ws held).
Proof.
  induction ws as [|window ws IH]; [intros; apply fills_none|].
  intros [Hwindow Hws]%incl_cons_inv held. simpl. generalize (list_sum held) as limit.
  intros limit. revert held. induction limit as [|limit IHlimit]; intros held; simpl; [auto|].
  destruct (take window held) as [rest|] eqn:Htake; [|auto].
  apply Nat.max_case; eauto using fills_one_more.
Qed.

Lemma try_window_may_skip others window limit held : others held <= try_window others window limit held.
Proof. destruct limit; simpl; [|destruct (take window held)]; lia. Qed.

(** A packing either avoids the first window, or stays one when a copy of it is taken out. *)
Lemma fills_cases window ws held n :
  fills (window :: ws) held n ->
  fills ws held n
  \/ exists rest m, take window held = Some rest /\ fills (window :: ws) rest m /\ n = S m.
Proof.
  intros (flushes & Hincl & Hcovers & <-).
  destruct (in_dec tally_eq_dec window flushes) as [(front & back & ->)%in_split|Habsent].
  - right. assert (Hranks : forall rank,
      copies rank window + copies rank (concat (front ++ back)) <= get held rank).
    { intros rank. specialize (Hcovers rank). rewrite concat_app in *. simpl in Hcovers.
      rewrite !copies_app in *. lia. }
    destruct (take_succeeds window held) as [rest Htake].
    { intros rank. specialize (Hranks rank). lia. }
    exists rest, (length (front ++ back)). repeat split; [easy| |rewrite !app_length; simpl; lia].
    exists (front ++ back). repeat split.
    + intros w Hw. apply Hincl. rewrite in_app_iff in *. simpl. tauto.
    + intros rank. specialize (Hranks rank). rewrite (proj1 (take_removes _ _ _ Htake)) in Hranks. lia.
  - left. exists flushes. repeat split; [|easy].
    intros w Hw. now destruct (Hincl w Hw) as [<-|].
Qed.

Lemma search_is_unbeaten ws : ~ In [] ws -> forall held n, fills ws held n -> n <= search ws held.
Proof.
  induction ws as [|window ws IH].
  { now intros _ held n (flushes & ->%incl_l_nil & _ & <-). }
  intros [Hwindow Hws]%not_in_cons.
  enough (H : forall n limit held, list_sum held <= limit -> fills (window :: ws) held n ->
              n <= try_window (search ws) window limit held) by (intros; now apply H).
  induction n as [|n IHn]; [lia|].
  intros limit held Hlimit [Hskip|(rest & m & Htake & Hrest & [= <-])]%fills_cases.
  - rewrite <- try_window_may_skip. auto.
  - destruct (take_removes _ _ _ Htake) as [_ Hsize].
    assert (0 < length window) by (destruct window; [easy|simpl; lia]).
    destruct limit as [|limit]; [lia|]. cbn [try_window]. rewrite Htake.
    specialize (IHn limit rest ltac:(lia) Hrest). lia.
Qed.

(** The search is right for any windows, so for any length and any rule on aces. *)
Theorem search_is_best ws held :
  ~ In [] ws -> fills ws held (search ws held) /\ forall n, fills ws held n -> n <= search ws held.
Proof. split; [now apply search_is_reached|now apply search_is_unbeaten]. Qed.

Lemma no_empty_window : ~ In [] windows.
Proof. simpl. intuition discriminate. Qed.

Lemma window_ranks window rank : In window windows -> In rank window -> 1 <= rank <= 13.
Proof. intros H. repeat (destruct H as [<-|H]; [simpl; lia|]). easy. Qed.

Lemma covers_by_rank suit flushes :
  incl flushes windows ->
  covers (by_rank suit) (concat flushes) <-> forall rank, copies rank (concat flushes) <= copies rank suit.
Proof.
  intros Hincl. split; intros H rank; specialize (H rank);
    (destruct (Nat.eq_0_gt_0_cases (copies rank (concat flushes)))
       as [|(window & Hwindow & Hrank)%copies_pos%in_concat]; [lia|]);
    unfold by_rank in *; now rewrite get_tabulate in * by eauto using window_ranks.
Qed.

Theorem best_packing_is_best suit : is_best suit (best_packing suit).
Proof.
  destruct (search_is_best windows (by_rank suit) no_empty_window)
    as [(flushes & Hincl & Hcovers & Hlength) Hunbeaten]. split.
  - exists flushes. repeat split; auto. now apply covers_by_rank.
  - intros others [Hwindows Hranks]. apply Hunbeaten. exists others. repeat split; auto.
    now apply covers_by_rank.
Qed.
