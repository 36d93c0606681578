#include "game/ui/options/bindings.hpp"

#include <algorithm>
#include <span>

namespace gloam::ui {
namespace {

using protocol::control;
using protocol::Key;
using protocol::key_of;

struct Binding {
  Key key;
  Action action;
};

/// An action's first key here is the one that hints name.
constexpr auto standard_bindings = std::to_array<Binding>({
    {key_of('/'), Action::run},      {key_of('.'), Action::wait},
    {key_of('s'), Action::wait},     {key_of('5'), Action::rest},
    {Key::centre, Action::rest},     {key_of('o'), Action::explore},
    {Key::tab, Action::fight},       {key_of('<'), Action::go_up},
    {key_of('>'), Action::go_down},  {key_of('G'), Action::travel},
    {key_of('X'), Action::map},      {control('f'), Action::find},
    {key_of('x'), Action::examine},  {key_of('i'), Action::pack},
    {key_of('g'), Action::take},     {key_of(','), Action::take},
    {key_of('d'), Action::drop},     {key_of('a'), Action::use},
    {key_of('q'), Action::drink},    {key_of('r'), Action::read},
    {key_of('V'), Action::zap},      {key_of('w'), Action::wield},
    {key_of('W'), Action::wear},     {key_of('P'), Action::put_on},
    {key_of('T'), Action::take_off}, {key_of('R'), Action::take_off},
    {key_of('A'), Action::strike},   {key_of('f'), Action::fire},
    {key_of('z'), Action::cast},     {key_of('I'), Action::cast},
    {key_of('v'), Action::veil},     {key_of('p'), Action::lure},
    {key_of('F'), Action::douse},    {key_of('D'), Action::dig},
    {key_of('c'), Action::shut},     {key_of('C'), Action::shut},
    {key_of('"'), Action::parley},   {key_of('t'), Action::orders},
    {key_of('m'), Action::skills},   {key_of('%'), Action::sheet},
    {key_of('@'), Action::sheet},    {key_of('\\'), Action::discoveries},
    {control('p'), Action::history}, {key_of('?'), Action::help},
    {key_of('='), Action::options},  {key_of('S'), Action::leave},
    {key_of('Q'), Action::give_up},
});

/// Actions whose keys become steps move to the letters that the old steps used.
constexpr auto wasd_bindings = std::to_array<Binding>({
    {key_of('l'), Action::examine},
    {key_of('u'), Action::use},
    {key_of('y'), Action::drink},
    {key_of('h'), Action::wield},
    {key_of('k'), Action::cast},
    {key_of('n'), Action::drop},
    {key_of('j'), Action::shut},
});

// All in the order of core::directions.
constexpr std::string_view vi_steps = "hlkjyubn";
constexpr std::string_view vi_runs = "HLKJYUBN";
constexpr std::string_view wasd_steps = "adwxqezc";
constexpr std::string_view keypad_steps = "46827913";
constexpr std::array arrow_steps{Key::left, Key::right,   Key::up,  Key::down,
                                 Key::home, Key::page_up, Key::end, Key::page_down};

/// Shift turns an arrow an eighth clockwise.
constexpr auto turned_arrows = std::to_array<Binding>({
    {shifted(Key::left), Action::north_west},
    {shifted(Key::up), Action::north_east},
    {shifted(Key::right), Action::south_east},
    {shifted(Key::down), Action::south_west},
});

// The table holds the plain keys up to F16, and then the named keys with Shift.
constexpr std::uint32_t plain_keys = 0xa0;

std::optional<int> place_in_table(Key key) {
  const std::uint32_t plain = code(unshifted(key));
  if (!is_shifted(key)) {
    return plain < plain_keys ? std::optional<int>(plain) : std::nullopt;
  }
  if (plain < code(Key::up) || plain > code(Key::erase)) {
    return std::nullopt;
  }
  return plain_keys + plain - code(Key::up);
}

Key key_in_table(std::uint32_t place) {
  return place < plain_keys ? key_of(place) : shifted(key_of(place - plain_keys + code(Key::up)));
}

std::optional<Key> key_named(std::string_view name) {
  for (int place = 0; place < Bindings::table_size; ++place) {
    if (protocol::name(key_in_table(place)) == name) {
      return key_in_table(place);
    }
  }
  return std::nullopt;
}

}  // namespace

Bindings::Bindings(Preset preset) {
  actions_.fill(Action::none);
  const auto put = [&](Key key, int action) {
    actions_[*place_in_table(key)] = static_cast<Action>(action);
  };
  const auto put_all = [&](std::span<const Binding> bindings) {
    for (const Binding& binding : bindings) {
      put(binding.key, content::index(binding.action));
    }
  };
  put_all(standard_bindings);
  constexpr int runs = content::index(Action::run_west);
  for (int way = 0; way < runs; ++way) {
    put(protocol::function_key(way + 1), content::index(Action::hotbar_1) + way);
    put(key_of(keypad_steps[way]), way);
    put(arrow_steps[way], way);
    put(shifted(arrow_steps[way]), runs + way);
    if (preset == Preset::standard) {
      put(key_of(vi_steps[way]), way);
      put(key_of(vi_runs[way]), runs + way);
    } else if (preset == Preset::wasd) {
      put(key_of(wasd_steps[way]), way);
    }
  }
  if (preset == Preset::wasd) {
    put_all(wasd_bindings);
  } else if (preset == Preset::arrows) {
    put_all(turned_arrows);
  }
}

bool Bindings::can_bind(Key key) {
  constexpr std::array reserved{Key::escape,  Key::enter,  control('r'), control('c'),
                                control('t'), key_of('?'), key_of('='),  key_of('S'),
                                key_of('Q'),  key_of('~'), key_of('!')};
  const Key plain = unshifted(key);
  const bool exists = (plain >= control('a') && plain <= control('z')) ||
                      (plain >= key_of(' ') && plain <= Key::erase) ||
                      (plain >= Key::f1 && plain <= protocol::function_key(12));
  return exists && place_in_table(key) && std::ranges::find(reserved, key) == reserved.end();
}

Action Bindings::operator[](Key key) const {
  const auto place = place_in_table(key);
  return place ? actions_[*place] : Action::none;
}

bool Bindings::bind(Key key, Action action) {
  if (!can_bind(key) || (action != Action::none && content::index(action) >= rebindable_actions)) {
    return false;
  }
  actions_[*place_in_table(key)] = action;
  return true;
}

std::vector<Key> Bindings::keys_of(Action action) const {
  std::vector<Key> keys;
  const auto consider = [&](Key key) {
    if ((*this)[key] == action && std::ranges::find(keys, key) == keys.end()) {
      keys.push_back(key);
    }
  };
  const auto* usual = std::ranges::find(standard_bindings, action, &Binding::action);
  if (usual != standard_bindings.end()) {
    consider(usual->key);
  }
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    consider(key_of(letter));
  }
  for (int place = 0; place < table_size; ++place) {
    consider(key_in_table(place));
  }
  return keys;
}

std::string Bindings::key_name(Action action) const {
  // Every screen names many keys, so the standard key is tried before the whole table is searched.
  const auto* usual = std::ranges::find(standard_bindings, action, &Binding::action);
  if (usual != standard_bindings.end() && (*this)[usual->key] == action) {
    return protocol::name(usual->key);
  }
  if (std::ranges::count(actions_, action) == 1) {
    const auto place = std::ranges::find(actions_, action) - actions_.begin();
    return protocol::name(key_in_table(static_cast<int>(place)));
  }
  const std::vector<Key> keys = keys_of(action);
  return keys.empty() ? "(no key)" : protocol::name(keys.front());
}

std::string Bindings::changes_from(Preset preset) const {
  const Bindings base(preset);
  std::string changes;
  for (int place = 0; place < table_size; ++place) {
    if (actions_[place] != base.actions_[place]) {
      changes += changes.empty() ? "" : " ";
      changes += protocol::name(key_in_table(place)) + ':';
      changes += about(actions_[place]).name;
    }
  }
  return changes;
}

void Bindings::change(std::string_view changes) {
  while (!changes.empty()) {
    const std::string_view entry = changes.substr(0, changes.find(' '));
    changes.remove_prefix(std::min(entry.size() + 1, changes.size()));
    // The key may itself be a colon.
    const std::size_t colon = entry.rfind(':');
    const auto key =
        colon == std::string_view::npos ? std::nullopt : key_named(entry.substr(0, colon));
    for (const Action action : content::all<Action>) {
      if (key && about(action).name == entry.substr(colon + 1)) {
        bind(*key, action);
      }
    }
  }
}

}  // namespace gloam::ui
