#include "game/ui/drawing/place_looks.hpp"

#include "game/content/attributes/table.hpp"

namespace gloam::ui {
namespace {

// Indexed by the neighbours that a wall joins: 1 west, 2 east, 4 north and 8 south.
constexpr std::u16string_view thin_walls = u"□───│┘└┴│┐┌┬│┤├┼";
constexpr std::u16string_view round_walls = u"○───│╯╰┴│╮╭┬│┤├┼";
constexpr std::u16string_view heavy_walls = u"■━━━┃┛┗┻┃┓┏┳┃┫┣╋";
constexpr std::u16string_view double_walls = u"◘═══║╝╚╩║╗╔╦║╣╠╬";
constexpr std::u16string_view shelved_walls = u"□═══│╛╘╧│╕╒╤│╡╞╪";
constexpr std::u16string_view pillared_walls = u"◊───║╜╙╨║╖╓╥║╢╟╫";

consteval auto list_place_looks() {
  using enum content::Place;
  return std::to_array<PlaceLook>({
      {lastlight, 97, 222, u"", heavy_walls, u'•', u'˛'},
      {cellars, 60, 215, u"▓▓▓▒", u"", u'•', u'˛'},
      {warrens, 101, 186, u"▒░▒▒", u"", u'•', u'‚'},
      {mines, 66, 223, u"▓▒▓▒", u"", u'•', u'¸'},
      {sunken_wood, 65, 149, u"▒♠▒▒", u"", u'•', u'˒'},
      {mausoleum, 67, 188, u"", double_walls, u'•', u'˖'},
      {web, 96, 218, u"╳╳╳╳", u"", u'•', u'ˣ'},
      {furnace, 95, 209, u"▓▓█▓", u"", u'•', u'ˆ'},
      {drowned_halls, 30, 158, u"▒▤▒▒", u"", u'•', u'˚'},
      {dreaming_house, 133, 224, u"", round_walls, u'•', u'˘'},
      {unlit, 239, 187, u"████", u"", u'•', u'˙'},
      {toll_gate, 102, 179, u"▦▦▦▦", u"", u'•', u'˛'},
      {ferry_camp, 24, 193, u"▒▒░▓", u"", u'•', u'˜'},
      {weavers_chapel, 61, 219, u"", pillared_walls, u'•', u'ˣ'},
      {last_camp, 59, 180, u"▓▒░▒", u"", u'•', u'¸'},
      {hearth, 131, 214, u"▩▩▩▩", u"", u'•', u'ˆ'},
      {ascent, 240, 216, u"▓█▓█", u"", u'•', u'¸'},
      {smugglers_den, 29, 221, u"▥▥▥▥", u"", u'•', u'˛'},
      {ice_grotto, 68, 195, u"░░▒░", u"", u'•', u'˖'},
      {glass_library, 31, 229, u"", shelved_walls, u'•', u'˚'},
      {arena, 137, 228, u"▧▧▧▧", u"", u'•', u'¸'},
      {training_yard, 72, 230, u"", thin_walls, u'•', u'˒'},
  });
}

constexpr auto place_looks = list_place_looks();

consteval bool has_every_place_in_order() {
  int expected = 0;
  for (const PlaceLook& look : place_looks) {
    if (content::index(look.id) != expected++ ||
        (look.rock.size() != 4 && look.masonry.size() != 16)) {
      return false;
    }
  }
  return expected == content::count_of<content::Place>;
}

static_assert(has_every_place_in_order());

}  // namespace

const PlaceLook& look_of(content::Place place) { return place_looks[content::index(place)]; }

}  // namespace gloam::ui
