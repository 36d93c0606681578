#include "game/ui/drawing/feature_looks.hpp"

namespace gloam::ui {
namespace {

consteval auto list_feature_looks() {
  using enum content::Terrain;
  return std::to_array<FeatureLook>({
      {wall},
      {floor},
      {shut_door, u"", 222, 179, 236},
      {open_door, u""},
      {stairs_up, u"", 231, 231, 24},
      {stairs_down, u"", 231, 231, 130},
      {brazier, u"Ψ", 226, 214},
      {cold_brazier, u"∪", 250, 110},
      {glowcaps, u"τ", 122, 0, 0, 'o'},
      {hard_wall},
      {weeping_wall, u"▨", 117, 32, 17, '5', true},
      {crystal, u"◆◈", 159, 74, 0, 'J'},
      {tree, u"♣♣♠"},
      {statue, u"Ω"},
      {tomb, u"∩", 0, 0, 0, '8'},
      {furniture, u"π⊞Π", 0, 0, 0, '\\'},
      {lamp, u"☼", 228, 221},
      {grass, u",,„"},
      {tall_grass, u"ψ", 0, 0, 0, 0, true},
      {moss, u"¸¸∴"},
      {carpet, u"¨", 0, 0, 0, ',', true},
      {web, u"✳✶", 255, 245},
      {bones, u"⌐¬"},
      {rubble, u"▖▗▘▝", 0, 0, 0, '-'},
      {ash},
      {embers, u"∴∵", 208, 0, 0, 'o'},
      {fire, u"▲▴Λ", 226, 208, 160, 0, true},
      {bridge, u"═", 0, 0, 0, '-', true},
      {shallow_water, u"~~~~~˜", 117, 25, 0, 0, true},
      {deep_water, u"≈", 33, 33, 17, 0, true},
      {spring, u"◎", 195, 81, 18},
      {pent_water, u"≋", 75, 27, 17, 'w', true},
      {ice, u"╱", 195, 73, 0, '7', true},
      {lava, u"≡", 208, 208, 52, 0, true},
      {chasm, u"ˇˇˇ∨", 60, 60, 234, 0, true},
      {spike_trap, u"^", 203, 203},
      {snare_trap, u"⌒", 203, 203},
      {alarm_trap, u"♪", 203, 203},
      {fire_trap, u"∆", 203, 203},
      {gust_trap, u"§", 203, 203},
      {portal, u"Θ", 231, 219, 54, 'Z'},
      {altar, u"Ж", 219, 177, 53},
      {spent_altar, u"⊓", 246, 0, 0, '8'},
      {inscription, u"¶", 229, 187, 0, 'R'},
      {resident},
      {gong, u"◉", 220, 178},
      {cold_beacon, u"Å", 195, 153, 60, 'M'},
      {beacon, u"☼", 231, 231, 208, 'M'},
  });
}

constexpr auto feature_looks = list_feature_looks();

consteval bool has_every_terrain_in_order() {
  int expected = 0;
  for (const FeatureLook& look : feature_looks) {
    if (content::index(look.id) != expected++) {
      return false;
    }
  }
  return expected == content::count_of<content::Terrain>;
}

static_assert(has_every_terrain_in_order());

}  // namespace

const FeatureLook& look_of(content::Terrain terrain) {
  return feature_looks[content::index(terrain)];
}

char screen_symbol(content::Terrain terrain) {
  const char own = look_of(terrain).ascii;
  return own != 0 ? own : about(terrain).symbol;
}

}  // namespace gloam::ui
