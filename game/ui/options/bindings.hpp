#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/content/attributes/table.hpp"
#include "game/core/geometry/point.hpp"
#include "game/protocol/terminal/key.hpp"

namespace gloam::ui {

/// What a key can be bound to.
enum class Action : std::uint8_t {
  // Steps and then runs, each in the order of core::directions.
  west,
  east,
  north,
  south,
  north_west,
  north_east,
  south_west,
  south_east,
  run_west,
  run_east,
  run_north,
  run_south,
  run_north_west,
  run_north_east,
  run_south_west,
  run_south_east,
  run,
  wait,
  rest,
  explore,
  fight,
  go_up,
  go_down,
  travel,
  map,
  find,
  examine,
  pack,
  take,
  drop,
  use,
  drink,
  read,
  zap,
  wield,
  wear,
  put_on,
  take_off,
  strike,
  fire,
  cast,
  veil,
  lure,
  douse,
  dig,
  shut,
  parley,
  orders,
  skills,
  sheet,
  discoveries,
  history,
  hotbar_1,
  hotbar_2,
  hotbar_3,
  hotbar_4,
  hotbar_5,
  hotbar_6,
  hotbar_7,
  hotbar_8,
  // These keep their keys, so that no bindings can lock the player out.
  help,
  options,
  leave,
  give_up,
  none,
  count
};

inline constexpr int rebindable_actions = content::index(Action::help);

struct ActionKind {
  Action id;
  /// The name that stored options use.
  std::string_view name;
  std::string_view label;
};

const ActionKind& about(Action action);

enum class Preset : std::uint8_t { standard, wasd, arrows };

/// What each key does on the map.
class Bindings {
 public:
  Bindings() : Bindings(Preset::standard) {}
  explicit Bindings(Preset preset);

  /// False for the keys of the host, of menus, and of help, options, leaving and giving up.
  static bool can_bind(protocol::Key key);

  Action operator[](protocol::Key key) const;
  /// Does nothing, and returns false, if the key or the action cannot be rebound.
  bool bind(protocol::Key key, Action action);
  /// The key to show in a hint comes first.
  std::vector<protocol::Key> keys_of(Action action) const;
  /// Names the action's first key, for a hint: "o", "Tab", or "(no key)".
  std::string key_name(Action action) const;

  /// How these differ from a preset: "e:explore o:none".
  std::string changes_from(Preset preset) const;
  /// Takes text in the form that `changes_from` returns, and skips what it does not know.
  void change(std::string_view changes);

  bool operator==(const Bindings&) const = default;

  static constexpr int table_size = 176;

 private:
  std::array<Action, table_size> actions_{};
};

}  // namespace gloam::ui
