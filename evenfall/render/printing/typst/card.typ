// A card's face and back, laid out as static/cards.css lays them out on screen.

#import "common.typ": *

#let smallest-legible = 5.5pt

// `body(size)` at the largest size that fits the room, and at which no word of `own` is wider than it.
// Below a legible size, it is reported under `index`.
#let shrunk(body, own, size, width, height, index) = {
  for word in own.split(regex("[ \u{200b}]")).filter(word => word.len() > 12) {
    size *= calc.min(1, width / calc.max(1pt, measure(text(size: size, weight: "bold", word)).width))
  }
  while size > 1pt and measure(body(size), width: width).height > height { size *= 0.94 }
  block(width: width, body(size))
  if size < smallest-legible [#metadata(index)<small-print>]
}

#let own-words((words, right-to-left), ..style) = {
  set text(dir: if right-to-left { rtl } else { ltr }, ..style)
  set par(leading: if right-to-left { 0.55em } else { 0.28em })
  block(words)
}

#let rules-text(face, tint, flavoured, size) = {
  set text(size: size)
  let parts = face.clauses.map(((when, what)) => block[#text(weight: "bold", fill: tint, when) #what])
  if face.prose.first() != "" {
    let note = text(size: 0.85em, fill: muted, data.say.at("card.prose_note"))
    parts.push(stack(spacing: 0.4em, own-words(face.prose), note))
  }
  if flavoured and face.flavour.first() != "" {
    if parts.len() > 0 { parts.push(line(length: 100%, stroke: 0.4pt + luma(190))) }
    parts.push(own-words(face.flavour, size: 0.88em, fill: muted))
  }
  stack(spacing: 0.62em, ..parts)
}

#let tag(words) = box(
  fill: either(paper, white),
  stroke: 0.6pt + ink,
  radius: 1em,
  inset: (x: 2mm, y: 0.9mm),
  move(dy: 0.2mm, text(size: 9pt, weight: "bold", words)),
)

#let art(face, tint, glow, height) = block(
  width: 100%,
  height: height,
  fill: either(sky((rgb("#1b1740"), 0%), (tint, 62%), (color.mix((glow, 60%), (tint, 40%), space: rgb), 100%)), none),
  {
    set text(size: 12.5pt)
    place(center + horizon, dy: 0.5mm, emblem(face.emblem, either(cream, tint), either(0.85, 0.55) * height))
    let costs = (("power", face.power), ("cards", face.cards)).filter(((_, number)) => number != "")
    place(top + start, pad(1.4mm, align(start, stack(spacing: 1mm, ..costs.map(cost => badge(..cost))))))
    if face.points != "" { place(top + end, pad(1.4mm, badge("star", face.points))) }
    place(bottom + center, pad(1.2mm, stack(spacing: 0.6mm, ..face.tags.slice(0, calc.min(2, face.tags.len())).map(tag))))
  },
)

#let front(index) = context {
  let face = data.faces.at(index)
  let (tint, glow) = ("tint", "glow").map(name => rgb(data.look.types.at(face.type).at(name)))
  // The frame is wider than on screen, so that a crooked cut takes nothing that matters.
  let (frame, name-band, type-band, padding) = (2mm, 8.5mm, 5.5mm, 2.2mm)
  let (width, height) = (card-width - 2 * frame, card-height - 2 * frame)
  let text-width = width - 2 * padding
  let room(art-height) = height - art-height - name-band - type-band - 1.5 * padding
  let fits(flavoured, art-height) = {
    measure(rules-text(face, tint, flavoured, 7.5pt), width: text-width).height <= room(art-height)
  }
  // Long text first drops the flavour, then takes room from the picture, and only then gets small.
  let flavoured = fits(true, 32mm)
  let art-height = if fits(false, 32mm) { 32mm } else { 18mm }
  let name(size) = own-words(face.name, size: size, weight: "bold", fill: either(white, tint))
  let own = face.prose.first() + " " + face.flavour.first()
  let rule = either(none, 0.6pt + tint)

  block(width: card-width, height: card-height, fill: either(tint, none), inset: frame, block(
    radius: 2.2mm,
    clip: true,
    stroke: rule,
    grid(
      columns: width,
      rows: (art-height, name-band, room(art-height) + 1.5 * padding, type-band),
      align: center + horizon,
      art(face, tint, glow, art-height),
      grid.cell(
        fill: either(tint, none),
        stroke: (y: rule),
        move(dy: 0.3mm, shrunk(name, face.name.first(), 12.5pt, text-width, name-band - 1mm, index)),
      ),
      grid.cell(
        fill: either(paper, none),
        shrunk(rules-text.with(face, tint, flavoured), own, 9.8pt, text-width, room(art-height), index),
      ),
      grid.cell(fill: either(rgb("#e9dcbc"), none), text(size: 8.5pt, weight: "bold", fill: tint, face.label)),
    ),
  ))
}

// Units, Structures and Spells share a back, since they are shuffled together.
#let back(index) = {
  let kind = data.faces.at(index).back
  let (mark, label, tint, glow) = if kind == "deck" {
    ("evenfall", data.say.at("site.name"), dusk, rgb("#a5566a"))
  } else {
    let colours = data.look.types.at(kind)
    (kind, data.say.at("type." + kind), rgb(colours.tint), rgb(colours.glow))
  }
  let colour = either(cream, tint)
  block(width: card-width, height: card-height, fill: either(night, none), inset: 4mm, block(
    width: 100%,
    height: 100%,
    radius: 2.5mm,
    fill: either(sky((rgb("#1b1740"), 0%), (tint, 65%), (glow, 100%)), none),
    stroke: 0.8pt + either(rgb("#9a7fc0"), tint),
    align(center + horizon, stack(
      spacing: 4mm,
      emblem(mark, colour, either(34mm, 16mm)),
      text(size: 15pt, weight: "bold", fill: colour, label),
    )),
  ))
}
