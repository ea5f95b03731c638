let S =
      https://example.com/package.dhall
        sha256:cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb

in      S.Recipe::{ name = "derived", modules = [ S.Dependency::{ module = "tidy" } ] }
    //  { extends = Some { recipe = "absent" } }
