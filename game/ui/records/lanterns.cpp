#include "game/ui/records/lanterns.hpp"

#include <algorithm>
#include <array>

#include "game/content/items/make_up.hpp"
#include "game/rules/actions/lost_lanterns.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

// A keepsake goes by names, since the numbers of content may differ between two rulesets. It loses
// its enchantment, which would be worth a second account.
std::string keepsake_text(const content::Stack& stack) {
  return fill("{},{},{}", {about(stack.kind).name, about(stack.material).name, stack.quality});
}

template <typename Id, typename Fits>
std::optional<Id> take_named(std::string_view& text, Fits fits) {
  const std::string_view name = text.substr(0, text.find(','));
  text.remove_prefix(std::min(name.size() + 1, text.size()));
  for (const Id id : content::all<Id>) {
    if (about(id).name == name && fits(about(id))) {
      return id;
    }
  }
  return std::nullopt;
}

std::optional<content::Stack> keepsake_from(std::string_view text) {
  using namespace content;
  const auto kind =
      take_named<Item>(text, [](const ItemKind& each) { return is_gear(each.category); });
  if (!kind) {
    return std::nullopt;
  }
  Stack stack = plain_item(*kind);
  stack.material = take_named<Material>(text, [&](const MaterialKind& each) {
                     return each.stuff == about(*kind).stuff;
                   }).value_or(Material::usual);
  stack.quality = static_cast<std::int8_t>(
      std::clamp<std::int64_t>(protocol::parse_integer(text).value_or(0), 0, best_quality));
  return stack;
}

}  // namespace

void receive_lantern(Session& session, const protocol::Fields& fields) {
  const auto keepsake = keepsake_from(fields.text("keepsake"));
  const auto depth = static_cast<int>(std::clamp<std::int64_t>(fields.number("depth"), 0, 100));
  if (keepsake && add_lost_lantern(session.world, depth, *keepsake)) {
    session.fallen.push_back({fields.number("game"), printable(fields.text("player").substr(0, 32)),
                              printable(fields.text("cause").substr(0, 80)),
                              printable(fields.text("last_words").substr(0, 200))});
  }
}

void add_lantern_fields(protocol::Fields& result, const Session& session) {
  if (const auto keepsake = keepsake_left(session.world)) {
    result.set("keepsake", keepsake_text(*keepsake));
  }
  for (const auto& [name, least] : {std::pair("lanterns_taken", rules::LanternState::carried),
                                    {"lanterns_home", rules::LanternState::home}}) {
    std::string games;
    for (int index = 0; index < session.world.hero().lost_lanterns.size(); ++index) {
      if (session.world.hero().lost_lanterns[index].state >= least) {
        games += (games.empty() ? "" : ",") + std::to_string(session.fallen[index].game);
      }
    }
    if (!games.empty()) {
      result.set(name, games);
    }
  }
}

}  // namespace gloam::ui
