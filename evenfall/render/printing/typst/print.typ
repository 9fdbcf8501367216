// The print-and-play PDF.

#import "common.typ": *
#import "aids.typ"
#import "card.typ": back, front
#import "table.typ": board-half, rules, tokens
#import "track.typ"

#set document(title: data.say.at("site.name"), date: none)
#set page(paper: if data.paper == "letter" { "us-letter" } else { data.paper })
#show: typeset

#let cut-marks = {
  let (gap, length) = (1mm, 4mm)
  set line(stroke: 0.4pt, length: length)
  for n in range(4) {
    for y in (-gap - length, 3 * card-height + gap) { place(top + left, dx: n * card-width, dy: y, line(angle: 90deg)) }
    for x in (-gap - length, 3 * card-width + gap) { place(top + left, dx: x, dy: n * card-height, line()) }
  }
}

// Turned over, a row runs the other way.
#let nine(cards, reverse: false) = page(margin: 0pt, align(center + horizon, block(
  width: 3 * card-width,
  height: 3 * card-height,
  {
    let placed(body, slot) = {
      let column = if persian != reverse { 2 - calc.rem(slot, 3) } else { calc.rem(slot, 3) }
      place(top + left, dx: column * card-width, dy: calc.div-euclid(slot, 3) * card-height, body)
    }
    for slot in range(cards.len()) {
      // Backs bleed, since no printer lines its two sides up exactly.
      if reverse and not low-ink { placed(block(width: card-width, height: card-height, fill: night, outset: 2mm), slot) }
      if not reverse and low-ink { placed(block(width: card-width, height: card-height, stroke: 0.2pt + luma(200)), slot) }
    }
    for (slot, index) in cards.enumerate() { placed(if reverse { back(index) } else { front(index) }, slot) }
    if not reverse { cut-marks }
  },
)))

#for cards in data.order.map(str).chunks(9) {
  nine(cards)
  if data.backs { nine(cards, reverse: true) }
}

#let sheets = (board: (board-half.with(0), board-half.with(1), ..track.sheets), tokens: (tokens, ..aids.sheets), rules: (rules,))
#let wanted = sheets.pairs().filter(((part, _)) => part in data.parts).map(array.last).flatten()
// Printed on both sides, each of these needs a blank page behind it.
#wanted.map(sheet => sheet()).join(if data.backs { page[] })
