#include "lettering.hpp"

#include <freetype/freetype.h>

#include <boost/locale/encoding_utf.hpp>

#include "mazemark/errors.hpp"

asm(".pushsection .rodata\n"
    "mazemark_font_begin: .incbin \"" MAZEMARK_FONT
    "\"\n"
    "mazemark_font_end:\n"
    ".popsection");
// NOLINTBEGIN(*-c-arrays): only the assembler knows the size
extern "C" [[gnu::visibility("hidden")]] const unsigned char mazemark_font_begin[];
extern "C" [[gnu::visibility("hidden")]] const unsigned char mazemark_font_end[];
// NOLINTEND(*-c-arrays)

namespace mazemark::picture {
namespace {

void require_lettered(FT_Error error) {
  if (error != 0) throw WorkError("cannot letter the picture: FreeType's error {}", error);
}

}  // namespace

Lettering::Lettering(bool is_small) : baseline_(is_small ? 10 : 15) {
  FT_Library library = nullptr;
  require_lettered(FT_Init_FreeType(&library));
  library_ = {library, FT_Done_FreeType};
  require_lettered(FT_New_Memory_Face(library, mazemark_font_begin,
                                      mazemark_font_end - mazemark_font_begin, 0, &face_));
  require_lettered(FT_Set_Pixel_Sizes(face_, 0, is_small ? 11 : 15));
}

void Lettering::draw(const Label& label, const std::function<void(Point, double)>& paint) const {
  const auto text = boost::locale::conv::utf_to_utf<char32_t>(label.text);
  const FT_GlyphSlotRec& glyph = *face_->glyph;
  // FreeType measures in 64ths of a pixel.
  const auto load = [&](char32_t character) {
    require_lettered(FT_Load_Char(face_, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT));
    return static_cast<int>(glyph.advance.x / 64);
  };
  int width = 0;
  for (const char32_t character : text) width += load(character);
  int pen = -width * static_cast<int>(label.anchor) / 2;
  for (const char32_t character : text) {
    const int advance = load(character);
    for (int y = 0; y < static_cast<int>(glyph.bitmap.rows); ++y) {
      for (int x = 0; x < static_cast<int>(glyph.bitmap.width); ++x) {
        if (const int cover = glyph.bitmap.buffer[y * glyph.bitmap.pitch + x]; cover > 0)
          paint({pen + glyph.bitmap_left + x, baseline_ - glyph.bitmap_top + y}, cover / 255.0);
      }
    }
    pen += advance;
  }
}

}  // namespace mazemark::picture
