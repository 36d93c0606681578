#pragma once

#include "game/content/items/item.hpp"
#include "game/core/values/fixed_list.hpp"
#include "game/protocol/wire/fields.hpp"
#include "game/ui/options/bindings.hpp"

namespace gloam::ui {

enum class Setting : std::uint8_t {
  keys,
  bump_to_attack,
  automatic_aim,
  held_key_guard,
  travel_exclusions,
  exploring_lantern,
  // In the order of the categories.
  pick_up_weapons,
  pick_up_launchers,
  pick_up_shields,
  pick_up_armour,
  pick_up_jewellery,
  pick_up_lanterns,
  pick_up_potions,
  pick_up_scrolls,
  pick_up_wands,
  pick_up_primers,
  pick_up_food,
  animations,
  // The engine applies these to the terminal.
  glyphs,
  colours,
  dark_grey,
  palette,
  count
};

struct SettingKind {
  Setting id;
  /// The name that stored options use.
  std::string_view name;
  std::string_view label;
  /// The first is the default.
  core::FixedList<std::string_view, 4> values;
  std::string_view description;
};

const SettingKind& about(Setting setting);

// The values of the settings that are more than on or off, in order.
enum class Aiming : std::uint8_t { automatic, by_hand, instant };
enum class ExploringLantern : std::uint8_t { as_it_is, open, veiled };
enum class GearPickUp : std::uint8_t { look, always, ignore };

/// What an account keeps from game to game.
struct Options {
  /// Ignores the names and values that it does not know.
  static Options from(const protocol::Fields& fields);
  /// What differs from the defaults.
  protocol::Fields to_fields() const;

  /// Returns an index among the setting's values.
  int operator[](Setting setting) const { return values[content::index(setting)]; }
  /// Use this only for a setting whose default is `on`.
  bool is_on(Setting setting) const { return (*this)[setting] == 0; }
  Aiming aiming() const { return static_cast<Aiming>((*this)[Setting::automatic_aim]); }
  GearPickUp pick_up_of(content::Category gear) const;
  /// A bit for each category that a step always picks up.
  std::uint16_t gathered() const;

  /// Choosing a preset drops the player's own bindings.
  void set(Setting setting, int value);

  bool operator==(const Options&) const = default;

  std::array<std::uint8_t, content::count_of<Setting>> values{};
  Bindings bindings;
};

}  // namespace gloam::ui
