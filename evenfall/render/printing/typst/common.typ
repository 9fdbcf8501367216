// The data from Python, and what every page draws with.

#let data = json(bytes(sys.inputs.data))
#let low-ink = data.low_ink
#let persian = data.lang == "fa"
#let (night, gold, paper, ink) = ("night", "gold", "paper", "ink").map(name => rgb(data.look.colours.at(name)))
#let cream = rgb("#ffe9b8")
#let muted = rgb("#63556b")
#let dusk = rgb("#45307a")
#let (card-width, card-height) = (63mm, 88mm)

// The first in full colour, the second in the low-ink form.
#let either(full, sparing) = if low-ink { sparing } else { full }
#let sky(..stops) = gradient.linear(..stops, angle: 90deg, space: rgb)
#let digits(number) = if persian {
  str(number).replace(regex("[0-9]"), digit => str.from-unicode(0x6f0 + int(digit.text)))
} else { str(number) }

#let typeset(body) = {
  set text(font: "Vazirmatn", lang: data.lang, fill: ink, top-edge: 0.75em, bottom-edge: -0.25em)
  set par(leading: if persian { 0.55em } else { 0.28em })
  set block(spacing: 0pt)
  body
}

#let drawing(box, body, size) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='" + box + "' stroke-linejoin='round'>" + body + "</svg>"),
  width: size,
)

#let emblem(name, colour, size) = image(
  bytes(read("/emblems/" + name + ".svg").replace("currentColor", colour.to-hex())),
  width: size,
)

#let icon(name, colour, size) = {
  let paint = if name == "cards" { "fill='none' stroke-width='2'" } else { "fill='" + colour.to-hex() + "'" }
  drawing("0 0 24 24", "<path " + paint + " stroke='" + colour.to-hex() + "' d='" + data.look.icons.at(name) + "'/>", size)
}

#let badge(kind, number) = {
  let (fill, colour, radius) = (
    power: (gold, rgb("#2a1b05"), 1em),
    cards: (rgb("#cfe4ff"), rgb("#14264a"), 0.3em),
    star: (night, either(cream, ink), (top: 0.35em, bottom: 0.8em)),
  ).at(kind)
  box(
    fill: either(fill, none),
    stroke: if low-ink or kind == "star" { 0.6pt + colour },
    radius: radius,
    inset: (x: 0.42em, y: 0.24em),
    grid(
      columns: 2,
      column-gutter: 0.1em,
      align: horizon,
      icon(kind, colour, 0.9em),
      move(dy: 0.09em, text(fill: colour, weight: "bold", dir: ltr, number)),
    ),
  )
}
