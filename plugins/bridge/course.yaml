# The weeks of the beginners' course. What stands under `acol` replaces the rest in that system.
- title: Minibridge
  lesson: minibridge
  quiz: plan-the-play
  summary:
    - Four cards, one from each player, make a trick. You must follow suit if you can. The highest card of the suit wins, unless somebody plays a trump.
    - Count 4 points for an ace, 3 for a king, 2 for a queen and 1 for a jack. Each player says their total, and the totals come to 40.
    - The side with more points plays the contract, and its stronger hand is declarer. The other hand is dummy, and is laid face up.
    - Declarer makes hearts or spades trumps if the two hands have eight of them, and otherwise chooses notrump.
    - With 25 points or more, choose game, which needs nine tricks in notrump or ten with trumps. With fewer, choose a part-score, which needs seven.
    - The player on declarer's left leads first. After that, whoever wins a trick leads to the next.
- title: Drawing trumps
  lesson: drawing-trumps
  quiz: plan-the-play
  summary:
    - Before you play from dummy, count the tricks that you can take, and decide where any others will come from.
    - The defenders' small trumps can ruff your winners, so usually lead trumps until the defenders have none.
    - Add your trumps to dummy's, and take them from 13. Count the rest as they fall, and stop when they are gone.
    - Draw trumps even if you must lose the lead to the ace.
- title: Opening the bidding
  lesson: openings
  quiz: bidding-quiz
  summary:
    - A bid promises six tricks plus its number. Each bid must be higher than the last, and the order is ♣, ♦, ♥, ♠ and notrump. Three passes after a bid end the auction.
    - Pass with fewer than 12 points.
    - Open 1NT with a balanced hand of 15 to 17 points. A balanced hand has no void, no singleton and at most one doubleton.
    - With 12 to 21 points, open 1♥ or 1♠ if you have five cards there. With two five-card suits, open the higher.
    - With no five-card major, open your longer minor. With three cards in each, open 1♣.
  acol:
    lesson: acol-openings
    summary:
      - A bid promises six tricks plus its number. Each bid must be higher than the last, and the order is ♣, ♦, ♥, ♠ and notrump. Three passes after a bid end the auction.
      - Pass with fewer than 12 points.
      - Open 1NT with a balanced hand of 12 to 14 points. A balanced hand has no void, no singleton and at most one doubleton.
      - With any other hand of 12 to 19 points, open your longest suit. It may have only four cards.
      - With two five-card suits, open the higher. With two four-card suits, prefer a major, and prefer hearts to spades.
- title: Responding
  lesson: responses
  quiz: bidding-quiz
  summary:
    - When partner opens one of a suit, pass with fewer than 6 points, and otherwise answer.
    - Raise 1♥ or 1♠ to two with three trumps and 6 to 10 points. Jump to three with four trumps and 10 to 12.
    - A new suit shows four cards, and opener must bid again. It needs 6 points at the one level, and 10 at the two level.
    - With 6 to 10 points and nothing else to say, bid 1NT.
    - Opposite 1NT, a balanced hand passes with up to 7 points, bids 2NT with 8 or 9, and bids 3NT with 10 to 15.
  acol:
    lesson: acol-responses
    summary:
      - When partner opens one of a suit, pass with fewer than 6 points, and otherwise answer.
      - With four cards in partner's major, raise to two with 6 to 9 points, and to three with 10 to 12. Three cards will do for a single raise if you have a short suit.
      - A new suit shows four cards, and opener must bid again. It needs 6 points at the one level, and 10 at the two level.
      - With 6 to 9 points and nothing else to say, bid 1NT.
      - Opposite 1NT, a balanced hand passes with up to 10 points, bids 2NT with 11 or 12, and bids 3NT with 13 to 18.
- title: Establishing a suit
  lesson: establishing-a-suit
  quiz: plan-the-play
  summary:
    - In notrump, count your top tricks first. Then look for the suit that can give the rest.
    - Drive out the defenders' high cards early, while you still guard the other suits.
    - Small cards win once nobody else has any of the suit. Five missing cards lie three and two about two times in three.
    - Play the high cards from the short hand first, and keep a way to reach the long one.
    - An opening bid of 2NT shows a balanced hand of about 20 or 21 points.
- title: Opener's rebid
  lesson: rebids
  quiz: bidding-quiz
  summary:
    - After partner bids a new suit, your second bid shows your shape and your strength.
    - With four cards in partner's major, raise it. Raise to two with 12 to 15 points, and to three with 16 to 18.
    - With a balanced hand, rebid 1NT with 12 to 14 points, and jump to 2NT with 18 or 19.
    - With a six-card suit, bid it again. Jump with 16 to 18 points.
    - With five cards in one suit and four in a lower one, bid the lower.
  acol:
    lesson: acol-rebids
    summary:
      - After partner bids a new suit, your second bid shows your shape and your strength.
      - With four cards in partner's major, raise it. Raise to two with 12 to 15 points, and to three with 16 to 18.
      - With a balanced hand, rebid 1NT with 15 or 16 points, and jump to 2NT with 17 or 18.
      - With a six-card suit, bid it again. Jump with 16 to 18 points.
      - With five cards in one suit and four in a lower one, bid the lower.
- title: Ruffing in dummy
  lesson: ruffing
  quiz: plan-the-play
  summary:
    - Look for a side suit in which dummy has fewer cards than you do.
    - A ruff in the hand with fewer trumps is an extra trick. A ruff in the hand with more usually is not.
    - If you need dummy's trumps for ruffing, ruff first and draw trumps afterwards.
    - You may have to give up a trick or two before dummy can ruff. Ruff high when you can afford to.
- title: The finesse
  lesson: finessing
  quiz: plan-the-play
  summary:
    - Lead towards the honour that you hope will win, so that one defender must play before it.
    - With the ace and queen, lead a small card from the other hand, and play the queen unless the king appears.
    - Lead an honour for a finesse only if you also hold the cards just below it.
    - A finesse wins half of the time, so first see whether you can make the contract without one.
- title: Holding up
  lesson: holding-up
  quiz: plan-the-play
  summary:
    - In notrump, the defenders are trying to set up their own long suit.
    - If you must lose the lead later, do not take your ace at once. Wait until one defender has no more of the suit.
    - Take your and dummy's cards in the suit from seven. The answer is how many times to hold up.
    - Do not hold up if you can take all of your tricks now, or if another suit is a greater danger.
- title: The opening lead
  lesson: opening-leads
  quiz: find-the-lead
  summary:
    - Against notrump, lead your longest suit. Lead the top of three touching honours, and otherwise the fourth card from the top.
    - Against a suit contract, a sequence or a singleton is a good lead. Do not lead a small card from a suit in which you hold the ace.
    - As the leader's partner, play high to the first trick, and return the suit when you can.
