// Reports each character that has the size of the box that stands for a missing glyph.

#set text(font: "Vazirmatn", size: 100pt, top-edge: "bounds", bottom-edge: "bounds")
#context {
  let box = measure("\u{10fffd}")
  for character in json(bytes(sys.inputs.data)).characters {
    if measure(character) == box [#metadata(character)<missing>]
  }
}
