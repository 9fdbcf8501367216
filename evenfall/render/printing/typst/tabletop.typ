// A 10 × 7 grid for Tabletop Simulator, then its back. A point is a pixel.

#import "common.typ": *
#import "card.typ": back, front

#show: typeset
#set page(margin: 0pt, fill: night)

#let (width, height) = (409pt, 571pt)
#let placed(card, slot) = place(
  top + left,
  dx: calc.rem(slot, 10) * width,
  dy: calc.div-euclid(slot, 10) * height,
  scale(x: width / card-width * 100%, y: height / card-height * 100%, origin: top + left, card),
)
#let cards = data.order.map(str)

#page(width: 10 * width, height: 7 * height, {
  for (slot, index) in cards.enumerate() { placed(front(index), slot) }
  placed(back(cards.first()), 69)
})
#page(width: width, height: height, placed(back(cards.first()), 0))
