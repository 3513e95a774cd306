// The first frame of a GIF.
#include <gif_lib.h>

#include <memory>

#include "raster.hpp"

namespace mazemark::formats {
namespace {

void require_sound_gif(bool is_sound) {
  if (!is_sound) throw InputError("the GIF is broken or cut short");
}

int read_gif_bytes(GifFileType* gif, GifByteType* into, int count) {
  std::string_view& unread = *static_cast<std::string_view*>(gif->UserData);
  const std::size_t length = unread.copy(reinterpret_cast<char*>(into), count);
  unread.remove_prefix(length);
  return static_cast<int>(length);
}

/// Reads up to the first frame's pixels, and gives the index that is transparent there.
int skip_to_frame(GifFileType* gif) {
  GraphicsControlBlock control{};
  control.TransparentColor = NO_TRANSPARENT_COLOR;
  for (GifRecordType record{}; record != IMAGE_DESC_RECORD_TYPE;) {
    require_sound_gif(DGifGetRecordType(gif, &record) == GIF_OK && record != TERMINATE_RECORD_TYPE);
    if (record != EXTENSION_RECORD_TYPE) continue;
    int code = 0;
    GifByteType* block = nullptr;
    require_sound_gif(DGifGetExtension(gif, &code, &block) == GIF_OK);
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
      DGifExtensionToGCB(block[0], block + 1, &control);
    while (block != nullptr) require_sound_gif(DGifGetExtensionNext(gif, &block) == GIF_OK);
  }
  require_sound_gif(DGifGetImageDesc(gif) == GIF_OK);
  return control.TransparentColor;
}

}  // namespace

Raster decode_gif(std::string_view bytes, const Classify& classify) {
  std::string_view unread = bytes;
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
      DGifOpen(&unread, read_gif_bytes, nullptr),
      [](GifFileType* dead) { DGifCloseFile(dead, nullptr); });
  require_sound_gif(gif != nullptr);
  Raster raster(gif->SWidth, gif->SHeight, bytes.size(), 4096);
  const int transparent = skip_to_frame(gif.get());
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* const palette = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  if (palette == nullptr || Size{frame.Width, frame.Height} != raster.size)
    throw InputError("the GIF has no palette, or its first frame does not fill it; save it as PNG");

  using Passes = std::vector<std::pair<int, int>>;
  CachedClassify classified(classify);
  for (const auto& [first, step] :
       frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
    for (int row = first; row < frame.Height; row += step) {
      const std::span line(&raster.values[raster.index_of({row, 0})], frame.Width);
      require_sound_gif(DGifGetLine(gif.get(), line.data(), frame.Width) == GIF_OK);
      for (std::uint8_t& index : line) {
        require_sound_gif(index < palette->ColorCount || index == transparent);
        const auto [red, green, blue] =
            index == transparent ? GifColorType{} : palette->Colors[index];
        index = classified(
            {red, green, blue, static_cast<std::uint8_t>(index == transparent ? 0 : 255)});
      }
    }
  }
  return raster;
}

}  // namespace mazemark::formats
