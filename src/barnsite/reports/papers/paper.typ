// Renders the tree of tree.py. It arrives as JSON, so no text in it is ever read as markup.
#let paper = json(bytes(sys.inputs.paper))
#let style = json(bytes(sys.inputs.style))
#let (ink, accent, rule) = (style.ink, style.accent, style.rule).map(rgb)
#let tone(name) = rgb(style.tones.at(name).at(0))
#let ground(name) = rgb(style.tones.at(name).at(1))
#let quiet = tone("quiet")
#let gap = if paper.letters { 1.5em } else { 1.15em }
#let hair = 0.4pt + rule
#let pen = 0.5pt + ink
#let parts = if paper.in_parts { 1 } else { 0 }

// A page's number counts the pages of other files that are bound in before it.
#let inserted(marks) = marks.map(mark => mark.value.pages).sum(default: 0)
#let is-whole = paper.pages_before == none
#let pages-before = if is-whole { 0 } else { paper.pages_before }
#let page-number(sheet) = pages-before + sheet + inserted(query(<insert>).filter(mark => mark.location().page() < sheet))
#let last-number() = counter(page).final().first() + inserted(query(<insert>))
#let page-of(anchor) = context {
  let marks = query(<insert>)
  let at = marks.position(mark => mark.value.anchor == anchor)
  if at == none { link(label(anchor), str(page-number(locate(label(anchor)).page()))) }
  else { str(marks.at(at).location().page() + inserted(marks.slice(0, at)) + 1) }
}

#let running-title = {
  let letters = paper.title.clusters()
  if letters.len() > 200 { letters.slice(0, 200).join() + "…" } else { paper.title }
}

#set document(title: paper.title, author: "barnsite", description: paper.stamp)
#set text(font: style.font, size: if paper.letters { 11pt } else { 10.5pt }, fill: ink, lang: "en", region: "us", ligatures: false, fallback: false)
#set par(leading: 0.58em, spacing: gap, linebreaks: "simple")
#set block(spacing: gap)
#set strong(delta: 200)
#set list(indent: 2pt, body-indent: 7pt, spacing: 0.8em)
#set enum(indent: 2pt, body-indent: 7pt, spacing: 0.8em)
#set page(
  paper: "us-letter",
  margin: (x: 63pt, top: 60pt, bottom: 64pt),
  header: context if not paper.letters and pages-before + here().page() > 1 { text(8pt, quiet, running-title) },
  footer: context {
    set text(7.5pt, quiet)
    block(width: 100%, stroke: (top: hair), inset: (top: 5pt), {
      paper.stamp
      if not paper.letters [#h(1fr) Page #page-number(here().page())#if is-whole [ of #last-number()]]
    })
  },
)
#show title: set text(21pt, accent, weight: 600)
#show title: set block(spacing: 12pt)
#show heading: set text(accent, weight: 600)
#show heading.where(level: 1): set text(21pt)
#show heading.where(level: 1): set block(spacing: 12pt)
#show heading.where(level: parts + 1): set text(13.5pt)
#show heading.where(level: parts + 1): set block(above: 19pt, below: 9pt)
#show heading.where(level: parts + 2): set text(11pt)
#show heading.where(level: parts + 2): set block(above: 15pt, below: 7pt)

// A word that is wider than its line or its column breaks anywhere. The box keeps any other in one piece.
#show regex("[^ \n-]{16,}"): word => {
  let letters = word.text.clusters()
  let broken = letters.join("\u{200B}")
  if letters.len() > 200 { broken } else { box(layout(room => if measure(word).width > room.width { broken } else { word })) }
}

#let blank(run) = box(
  width: run.width * 0.5em,
  fill: ground("open"),
  stroke: (bottom: pen),
  outset: (bottom: 2.5pt),
  inset: (x: 2pt, top: 5.5pt),
  text(0.7em, quiet, run.prompt),
)

#let citation(run) = link(run.url, text(accent, if run.text.len() > 22 { run.text } else { box(run.text) }))
#let check-box = box(width: 8pt, height: 8pt, baseline: 0.5pt, stroke: pen)

#let inline(run) = {
  if type(run) == str { run }
  else if type(run) == array { for part in run { inline(part) } }
  else if run.is == "Link" { citation(run) }
  else if run.is == "Aside" { text(0.88em, quiet, run.text) }
  else if run.is == "Blank" { blank(run) }
  else if run.is == "PageOf" { page-of(run.anchor) }
  else { text(weight: 600, fill: if run.tone == none { ink } else { tone(run.tone) }, run.text) }
}

#let data-table(node) = {
  let last = node.columns.len() - 1
  let first-total = node.rows.len() + 1
  set text(9.3pt, number-width: "tabular")
  set par(leading: 0.48em)
  set table.cell(breakable: node.long_cells)
  block(breakable: node.rows.len() > 6 or node.long_cells, table(
    columns: node.columns.map(column => column.share * 1fr),
    align: (x, y) => if node.columns.at(x).figures { right } else { left } + if y == 0 { bottom } else { top },
    inset: (x, y) => (y: 4.6pt, left: if x == 0 { 0pt } else { 5pt }, right: if x == last { 0pt } else { 5pt }),
    stroke: (x, y) => (top: if y == 1 or y == first-total { 0.7pt + accent } else if y > 0 { hair }, bottom: hair),
    table.header(..node.columns.map(column => text(8.5pt, accent, weight: 600, column.heading))),
    table.hline(stroke: 0.7pt + accent),
    ..node.rows.join(default: ()).map(inline),
    ..node.totals.join(default: ()).map(cell => text(weight: 600, inline(cell))),
  ))
}

#let render = (
  Title: node => block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 10pt), below: 1.3 * gap, {
    set par(spacing: 12pt)
    if node.above != "" { par(text(10.5pt, quiet, weight: 600, inline(node.above))) }
    if node.anchor != "" [#heading(node.text)#label(node.anchor)]
    else if node.first { title(node.text) }
    else { block(spacing: 12pt, text(21pt, accent, weight: 600, node.text)) }
    if node.below != "" { par(text(quiet, inline(node.below))) }
  }),
  Heading: node => heading(level: parts + node.level, node.text),
  Paragraph: node => block(sticky: node.introduces, par(inline(node.text))),
  Items: node => {
    let items = node.items.map(inline)
    if node.marker == "number" { enum(start: node.start, tight: false, ..items) }
    else { list(marker: if node.marker == "box" { check-box } else { "•" }, tight: false, ..items) }
  },
  Facts: node => {
    set text(10pt)
    grid(
      columns: (1fr, 2.3fr),
      inset: (x, y) => (y: 4.8pt, right: if x == 0 { 10pt } else { 0pt }),
      stroke: (bottom: hair),
      ..node.pairs.map(((label, value)) => (text(quiet, label), inline(value))).join(default: ()),
    )
  },
  Table: data-table,
  Callout: node => block(
    width: 100%,
    breakable: false,
    fill: ground(node.tone),
    stroke: (left: 3pt + tone(node.tone)),
    inset: (x: 12pt, y: 10pt),
    {
      set par(spacing: 0.75em)
      par(text(if node.large { 16pt } else { 10.5pt }, tone(node.tone), weight: 600, node.title))
      par(text(if node.large { 10.5pt } else { 9.5pt }, inline(node.text)))
    },
  ),
  Room: node => block(breakable: false, above: 14pt, below: 14pt, {
    set par(spacing: 0.75em)
    par(text(9pt, quiet, node.prompt))
    if node.choices != () { par(node.choices.map(choice => check-box + h(5pt) + choice).join(h(16pt))) }
    for _ in range(node.lines) { block(spacing: 0pt, width: 100%, height: 20pt, stroke: (bottom: 0.4pt + quiet)) }
  }),
  Signatures: node => block(breakable: false, above: 36pt, below: 16pt, grid(
    columns: (3fr, 1fr),
    column-gutter: 24pt,
    row-gutter: 32pt,
    inset: (top: 4pt),
    stroke: (top: pen),
    ..node.signers.map(signer => (text(9pt, quiet, signer), text(9pt, quiet, "Date"))).join(),
  )),
  Figure: node => pad(x: -style.overhang * 1pt, align(center, image(bytes(node.svg), format: "svg", alt: node.alt))),
  Insert: node => [#metadata(node)<insert>],
  NewPage: node => pagebreak(weak: true),
)

#for node in paper.blocks { render.at(node.is)(node) }
