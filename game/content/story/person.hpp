#pragma once

#include <optional>

#include "game/content/items/item.hpp"
#include "game/content/story/language.hpp"
#include "game/content/story/story_id.hpp"

namespace gloam::content {

enum class Trade : std::uint8_t { none, shop, healer, guild };

/// Somebody who keeps to one spot, talks, and may trade. Nothing harms them.
struct PersonKind {
  Person id;
  /// "Oda the chandler".
  std::string_view name;
  Colour colour;
  Trade trade = Trade::none;
  /// Their speech is garbled unless the player knows this language, which also lowers their prices.
  std::optional<Language> language;
  /// What a shop deals in.
  core::FixedList<Category, 6> sells;
  /// These items are always in stock, one for each time that they are listed.
  core::FixedList<Item, 8> staples;
  /// One line is said at each meeting, and the last is repeated.
  core::FixedList<std::string_view, 5> lines;
  /// Said instead to whoever carries the ember.
  std::string_view line_for_ember;

  /// The chandler does, and so do the pedlars, who are the traders with a language.
  constexpr bool sells_oil() const {
    return trade == Trade::shop && (id == Person::chandler || language);
  }
};

const PersonKind& about(Person person);

Person pedlar_speaking(Language language);

}  // namespace gloam::content
