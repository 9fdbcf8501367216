// Markers and clocks for the cards that need them.

#import "common.typ": *
#import "table.typ": labels, title

#let aids = data.aids
#let cut = 0.5pt + luma(150)
#let green = rgb(data.look.types.location.tint)

#let pieces(columns, width, height, fill, bodies) = grid(
  columns: (width,) * calc.min(columns, bodies.len()),
  rows: height,
  align: center + horizon,
  ..bodies.map(body => grid.cell(stroke: cut, fill: either(fill, none), body)),
)
#let word(body, size) = text(size: size, weight: "bold", fill: either(cream, ink), body)
#let counter(value) = circle(radius: 4.6mm, stroke: 0.8pt + either(cream, ink), inset: 0pt, align(
  center + horizon,
  move(dy: 0.3mm, word(digits(value), 12pt)),
))

#let countdown(boxes) = grid(
  columns: (if boxes < 6 { 13mm } else { 7mm },) * calc.min(12, boxes + 1),
  rows: if boxes < 6 { 13mm } else { 7mm },
  align: center + horizon,
  ..range(boxes, -1, step: -1).map(n => grid.cell(
    stroke: 0.5pt + green,
    fill: if n == 0 { either(gold, luma(225)) },
    text(size: 11pt, weight: "bold", digits(n)),
  )),
)

#let clock(aid) = grid.cell(stroke: cut, inset: 3mm, fill: either(paper, none), align(start + top, {
  set text(size: 8pt)
  stack(
    spacing: 2.2mm,
    block(height: 4.6mm, clip: true, text(size: 12pt, weight: "bold", fill: green, aid.name)),
    text(size: 9pt, weight: "bold", aid.tag),
    block(aid.how),
    if aid.boxes > 0 { countdown(aid.boxes) },
  )
}))

// The pile's own marker, and one for each place on the board.
#let on-track = grid(
  columns: 2,
  column-gutter: 3mm,
  pieces(1, 11mm, 11mm, night, (word(labels.pile, 9pt),)),
  pieces(8, 11mm, 11mm, green, range(data.places.len()).map(at => word(digits(at + 1), 14pt))),
)

#let markers = (
  if aids.closed > 0 { pieces(4, 46mm, 15mm, night, (word(labels.closed, 15pt),) * aids.closed) },
  if aids.counters { pieces(15, 12mm, 12mm, dusk, ((1,) * 35 + (5,) * 10).map(counter)) },
  if aids.used > 0 { pieces(8, 23mm, 12mm, muted, (word(labels.used, 9pt),) * aids.used) },
  if data.pile != none { stack(spacing: 2mm, text(size: 9pt, fill: muted, labels.pile_markers), on-track) },
).filter(part => part != none)

#let sheet(clocks, is-first) = page(margin: (x: 12mm, y: 12mm), {
  set align(center)
  let pointers = clocks.filter(aid => aid.boxes > 0).map(_ => word("×", 12pt))
  stack(
    spacing: 3.5mm,
    title(labels.aids),
    ..if is-first { (text(size: 9pt, fill: muted, labels.aids_about), ..markers) },
    if pointers.len() > 0 { pieces(8, 7mm, 7mm, green, pointers) },
    grid(columns: (92mm, 92mm), rows: 46mm, ..clocks.map(clock)),
  )
})

#let sheets = if markers.len() == 0 { () } else {
  let first = calc.min(4, aids.clocks.len())
  (sheet.with(aids.clocks.slice(0, first), true), ..aids.clocks.slice(first).chunks(8).map(clocks => sheet.with(clocks, false)))
}
