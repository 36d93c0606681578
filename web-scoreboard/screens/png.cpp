#include "web-scoreboard/screens/png.hpp"

#include <stb/stb_image_write.h>
#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "web-scoreboard/screens/colours.hpp"
#include "web-scoreboard/screens/font.hpp"

namespace gloam::web {
namespace {

constexpr int picture_width = 1200;
constexpr int picture_height = 630;
constexpr int channels = 3;

struct Box {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

class Canvas {
 public:
  void blend(int x, int y, int rgb, int coverage) {
    if (x < 0 || y < 0 || x >= picture_width || y >= picture_height) {
      return;
    }
    for (int channel = 0; channel < channels; ++channel) {
      unsigned char& value = pixels_[(y * picture_width + x) * channels + channel];
      value += ((rgb >> (16 - 8 * channel) & 0xff) - value) * coverage / 255;
    }
  }

  void fill(const Box& box, int rgb) {
    for (int y = box.top; y < box.top + box.height; ++y) {
      for (int x = box.left; x < box.left + box.width; ++x) {
        blend(x, y, rgb, 255);
      }
    }
  }

  std::string png() const {
    std::string bytes;
    const auto append = [](void* text, void* piece, int size) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(piece), size);
    };
    stbi_write_png_to_func(append, &bytes, picture_width, picture_height, channels, pixels_.data(),
                           0);
    return bytes;
  }

 private:
  std::vector<unsigned char> pixels_ =
      std::vector<unsigned char>(std::size_t{picture_width} * picture_height * channels);
};

// The font is stretched to the cell, so that the lines of a frame join.
void draw_glyph(Canvas& canvas, const stbtt_fontinfo& font, const Box& cell,
                const protocol::Mark& mark) {
  int ascent = 0;
  int descent = 0;
  int advance = 0;
  stbtt_GetFontVMetrics(&font, &ascent, &descent, nullptr);
  stbtt_GetCodepointHMetrics(&font, 'M', &advance, nullptr);
  const float across = static_cast<float>(cell.width) / static_cast<float>(advance);
  const float down = static_cast<float>(cell.height) / static_cast<float>(ascent - descent);
  Box glyph;
  unsigned char* const coverage =
      stbtt_GetCodepointBitmap(&font, across, down, static_cast<int>(mark.character), &glyph.width,
                               &glyph.height, &glyph.left, &glyph.top);
  const int baseline = cell.top + static_cast<int>(std::lround(static_cast<float>(ascent) * down));
  const int rgb = rgb_of_colour(mark.ink.foreground);
  for (int index = 0; coverage != nullptr && index < glyph.width * glyph.height; ++index) {
    canvas.blend(cell.left + glyph.left + index % glyph.width,
                 baseline + glyph.top + index / glyph.width, rgb, coverage[index]);
  }
  stbtt_FreeBitmap(coverage, nullptr);
}

}  // namespace

std::string png_of(const protocol::Screen& screen) {
  stbtt_fontinfo font{};
  stbtt_InitFont(&font, fixed_font(), 0);
  const auto [columns, rows] = screen.size();
  const int cell_height =
      std::min(picture_height / std::max(rows, 1), picture_width * 2 / std::max(columns, 1));
  const int cell_width = std::min(picture_width / std::max(columns + 2, 1), cell_height * 11 / 20);
  Canvas canvas;
  canvas.fill({0, 0, picture_width, picture_height}, rgb_of_colour(0));
  const auto box_of = [&, across = columns, down = rows](int index) {
    return Box{(picture_width - across * cell_width) / 2 + index % across * cell_width,
               (picture_height - down * cell_height) / 2 + index / across * cell_height, cell_width,
               cell_height};
  };
  for (int index = 0; index < columns * rows; ++index) {
    const protocol::Mark mark = unreversed_mark(screen.cells()[index]);
    canvas.fill(box_of(index), rgb_of_colour(mark.ink.background));
    if (!mark.is_blank()) {
      draw_glyph(canvas, font, box_of(index), mark);
    }
  }
  return canvas.png();
}

}  // namespace gloam::web
