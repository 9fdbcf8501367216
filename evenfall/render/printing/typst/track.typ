// The draw pile's track, with the closing sizes under each of its boxes.

#import "common.typ": *
#import "table.typ": edge, labels, title

#let track = data.pile
#let green = rgb(data.look.types.location.tint)
#let (across, box-height, row-height, gap) = (20, 12.5mm, 3.6mm, 2.5mm)
#let (page-height, head-height) = (196mm, 47mm)

// The boxes from `high` down. Only the last line has a box in its last column, the 0.
#let line-from(high) = {
  let sizes = range(high, high - across - 1, step: -1)
  let cells(body) = sizes.map(size => if size > track.length or (size == high - across and size > 0) { [] } else { body(size) })
  let step(size) = grid.cell(
    stroke: edge,
    fill: either(if calc.rem(size, 10) == 0 { gold } else { paper }, none),
    text(size: 12pt, weight: "bold", digits(size)),
  )
  let row(number, (share, closings)) = {
    let cell = grid.cell.with(stroke: 0.3pt + luma(150), fill: if calc.even(number) { either(green.lighten(85%), none) })
    (cell(text(size: 8pt, weight: "bold", share)), ..cells(size => cell(text(size: 8pt, digits(closings.at(size))))))
  }
  grid(
    columns: (12mm,) * (across + 2),
    rows: (box-height, row-height),
    align: center + horizon,
    text(size: 8pt, fill: muted, labels.pile),
    ..cells(step),
    ..track.rows.enumerate().map(it => row(..it)).flatten(),
  )
}

#let head() = block(height: head-height - gap, width: 100%, grid(
  columns: (1fr, auto),
  column-gutter: 8mm,
  align: start + top,
  stack(spacing: 2mm, title(labels.pile_track), {
    set text(size: 9.5pt)
    let step((number, body)) = (text(weight: "bold", fill: dusk)[#digits(number + 1).], body)
    grid(columns: 2, column-gutter: 2mm, row-gutter: 1.6mm, ..track.steps.enumerate().map(step).flatten())
  }),
  {
    set text(size: 9pt)
    grid(
      columns: 3,
      inset: (x: 2.5mm, y: 1.5mm),
      align: center + horizon,
      stroke: 0.3pt + luma(150),
      ..(labels.players_column, labels.full_game, labels.short_game).map(text.with(weight: "bold", fill: dusk)),
      ..track.starts.flatten().map(digits),
    )
  },
))

#let sheet(highs, is-first) = page(flipped: true, margin: 7mm, align(center, block(width: 264mm, stack(
  spacing: gap,
  ..if is-first { (head(),) },
  ..highs.map(line-from),
))))

#let sheets = if track == none { () } else {
  let highs = range(calc.ceil(track.length / across) * across, 0, step: -across)
  let fitting(height) = calc.floor((height + gap) / (box-height + track.rows.len() * row-height + gap))
  let first = calc.min(highs.len(), fitting(page-height - head-height))
  (sheet.with(highs.slice(0, first), true), ..highs.slice(first).chunks(fitting(page-height)).map(rest => sheet.with(rest, false)))
}
