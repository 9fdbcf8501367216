// The board, the tokens and the page of rules.

#import "common.typ": *

#let labels = data.labels
#let edge = 0.6pt + either(dusk, luma(110))
#let title(body) = text(size: 13pt, weight: "bold", fill: dusk, body)

// One of two sheets that lie side by side, each with half of the places and half of the score track.
#let board-half(half) = page(flipped: true, margin: 7mm, align(center + horizon, block(width: 264mm, {
  let (places, steps) = (calc.div-euclid(data.places.len(), 2), calc.div-euclid(data.track, 2))
  let step(score) = grid.cell(
    fill: either(if calc.rem(score, 5) == 0 { gold } else { paper }, none),
    text(size: 12pt, weight: if calc.rem(score, 5) == 0 { "bold" } else { "regular" }, digits(score)),
  )
  let location(at) = block(radius: 3mm, stroke: edge, clip: true, grid(
    columns: card-width + 1mm,
    rows: (card-height + 1mm, 52mm),
    grid.cell(fill: either(sky(paper, rgb("#e3cfd6")), none), stroke: (bottom: edge), stack(
      spacing: 4mm,
      emblem("location", dusk.lighten(45%), either(26mm, 14mm)),
      title[#labels.location #digits(at + 1)],
      block(height: 4mm, text(size: 9pt, fill: muted, data.places.at(at))),
    )),
    // The card covers the place's number, which the pile's track needs.
    grid.cell(fill: either(paper, none), {
      place(top + start, pad(2.5mm, title(digits(at + 1))))
      text(size: 9pt, fill: muted, labels.room)
    }),
  ))
  stack(
    spacing: 3mm,
    grid(
      columns: (auto, 1fr, auto),
      column-gutter: 4mm,
      align: start + horizon,
      title(labels.track),
      text(size: 9pt, fill: muted, labels.track_about),
      title(data.say.at("site.name")),
    ),
    grid(columns: (1fr,) * 20, rows: 13.2mm, stroke: edge, ..range(half * steps, (half + 1) * steps).map(step)),
    grid(columns: (1fr,) * places, ..range(half * places, (half + 1) * places).map(location)),
  )
})))

#let shape(player, size) = {
  let paint = "fill='" + either(night.to-hex(), "none") + "' stroke='" + either("none", ink.to-hex()) + "'"
  drawing("-6 -6 112 112", "<g stroke-width='6' " + paint + ">" + player.shape + "</g>", size)
}

#let tokens() = page(margin: (x: 12mm, y: 14mm), {
  set align(center)
  let pieces(player, count, side, body) = grid(
    columns: (side,) * count.first(),
    rows: (side,) * count.last(),
    align: center + horizon,
    stroke: 0.4pt + luma(90),
    fill: either(rgb(player.colour), none),
    ..body,
  )
  let marker(player, body) = stack(spacing: 0.8mm, shape(player, 5.5mm), text(size: 7pt, weight: "bold", dir: ltr, body))
  let row(player) = grid(
    columns: 2,
    column-gutter: 6mm,
    align: horizon,
    pieces(player, (10, calc.ceil(data.tokens / 10)), 15mm, (shape(player, 9mm),) * data.tokens),
    pieces(player, (1, 2), 12.5mm, (marker(player, box(icon("star", ink, 2.6mm))), marker(player, "+" + digits(data.track)))),
  )
  let plaque(mark, label) = block(width: 60mm, height: 20mm, stroke: 0.4pt + luma(90), fill: either(night, none), {
    let colour = either(cream, dusk)
    let name = text(size: 11pt, weight: "bold", fill: colour, label)
    align(horizon, grid(columns: 2, column-gutter: 3mm, emblem(mark, colour, 12mm), name))
  })
  stack(
    spacing: 3.5mm,
    title(labels.tokens),
    text(size: 9pt, fill: muted, labels.cut),
    ..data.look.players.map(row),
    grid(columns: 2, column-gutter: 6mm, plaque("leader", labels.starts), plaque("evenfall", labels.ending)),
  )
})

#let rules() = page(margin: 14mm, layout(room => {
  let section(number, (heading, body)) = stack(
    spacing: 0.55em,
    text(size: 1.15em, weight: "bold", fill: dusk)[#digits(number + 1). #heading],
    line(length: 100%, stroke: 0.8pt + either(gold, luma(150))),
    block(body),
  )
  let key = (("power", labels.key_power), ("cards", labels.key_cards), ("star", labels.key_points))
  let sheet(size) = {
    set text(size: size)
    set par(leading: if persian { 0.7em } else { 0.45em })
    let colour = either(cream, dusk)
    stack(
      spacing: 1.8em,
      block(width: 100%, inset: 5mm, radius: 3mm, stroke: either(none, edge), fill: either(sky(night, dusk), none), grid(
        columns: 2,
        column-gutter: 5mm,
        align: horizon,
        emblem("evenfall", colour, 16mm),
        text(size: 22pt, weight: "bold", fill: colour, data.title),
      )),
      grid(columns: (1fr, 1fr), column-gutter: 9mm, row-gutter: 1.6em, ..data.summary.enumerate().map(it => section(..it))),
      block(width: 100%, inset: 3.5mm, radius: 3mm, stroke: edge, grid(
        columns: (auto, 1fr) * 3,
        column-gutter: 2.5mm,
        align: horizon,
        ..key.map(((kind, label)) => (badge(kind, digits(2)), text(size: 0.85em, label))).flatten(),
      )),
    )
  }
  let size = 12pt
  while measure(sheet(size), width: room.width).height > room.height { size *= 0.97 }
  sheet(size)
}))
