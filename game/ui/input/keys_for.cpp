#include "game/ui/input/keys_for.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/ui/automation/routes.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/skill_cursor.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/words/item_names.hpp"

namespace gloam::ui {
namespace {

using core::Point;
using protocol::Key;
using protocol::key_of;
using rules::Verb;
using Keys = std::vector<Key>;

Key letter_key(int row) { return key_of(slot_letter(row)); }

bool is_next_cell(const rules::View& view, Point cell) {
  return steps_between(view.self().at, cell) == 1;
}

Key key_to_cell(const rules::View& view, Point cell) { return key_towards(cell - view.self().at); }

Keys with_aim(const rules::View& view, const rules::Command& command, Keys keys) {
  if (why_not_start(view, command) != rules::Refusal::none || !aim_of(view, command)) {
    return keys;
  }
  for (Point cursor = first_target(view, command); cursor != command.target;) {
    const Point offset = command.target - cursor;
    const Point direction{std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)};
    keys.push_back(key_towards(direction));
    cursor = cursor + direction;
  }
  keys.push_back(Key::enter);
  return keys;
}

Keys keys_beside(const rules::View& view, const rules::Command& command) {
  if (!is_next_cell(view, command.target)) {
    return {};
  }
  const Key way = key_to_cell(view, command.target);
  const auto terrain = view.terrain(command.target);
  switch (command.verb) {
    case Verb::dig:
      return {key_of('D'), way};
    case Verb::shut: {
      const auto cells = things_to_shut(view);
      if (!cells.contains(command.target)) {
        return {};
      }
      return cells.size() == 1 ? Keys{key_of('c')} : Keys{key_of('c'), way};
    }
    case Verb::offer:
      return terrain == content::Terrain::altar ? Keys{way, letter_key(command.slot), Key::enter}
                                                : Keys{};
    default:
      if (terrain == content::Terrain::resident || terrain == content::Terrain::altar) {
        return {way, Key::escape};
      }
      return is_rash_step(view, command.target) ? Keys{way, Key::enter} : Keys{way};
  }
}

Keys keys_to_strike(const rules::View& view, const rules::Command& command) {
  const auto monster = view.monster_at(command.target);
  if (monster && !monster->is_ally && is_next_cell(view, command.target) &&
      !view.self().has(rules::Status::confused)) {
    return {key_to_cell(view, command.target)};
  }
  return with_aim(view, command, {key_of('A')});
}

Keys keys_to_learn(const rules::View& view, content::Skill wanted) {
  Keys keys{key_of('m')};
  for (content::Skill cursor = first_skill_shown(view); cursor != wanted;) {
    const bool in_tree = about(cursor).school == about(wanted).school;
    keys.push_back(in_tree ? key_of(' ') : Key::tab);
    cursor = in_tree ? next_in_tree(cursor) : top_of_tree_after(cursor, 1);
  }
  keys.insert(keys.end(), {Key::enter, Key::escape});
  return keys;
}

/// Returns the row of the resident's list that the command is about.
std::optional<int> row_in_trade(const rules::View& view, const rules::Resident& resident,
                                const rules::Command& command) {
  if (command.verb == Verb::accept) {
    return about(resident.person).trade == content::Trade::guild ? std::optional(command.slot)
                                                                 : std::nullopt;
  }
  const auto wares = view.floor().wares_of(resident.person);
  const auto* ware = std::ranges::find(wares, command.slot, &rules::WareView::slot);
  return ware == wares.end() ? std::nullopt : std::optional(static_cast<int>(ware - wares.begin()));
}

Keys keys_to_trade(const rules::View& view, const rules::Command& command) {
  for (const Point direction : core::directions) {
    const rules::Resident* resident = view.floor().resident_at(view.self().at + direction);
    const auto row = resident == nullptr ? std::nullopt : row_in_trade(view, *resident, command);
    if (row) {
      return {resident == neighbour(view) ? Key::enter : key_towards(direction), letter_key(*row),
              Key::enter, Key::escape};
    }
  }
  return {};
}

Keys keys_to_leave(const rules::View& view) {
  const auto exit = exit_here(view);
  if (!exit || exit->refusal != rules::Refusal::none) {
    return {};
  }
  const Key key = key_of(view.terrain(exit->at) == content::Terrain::stairs_up ? '<' : '>');
  return chooses_a_branch(view, *exit) ? Keys{key, Key::enter} : Keys{key};
}

/// Whether the command names only things that are there, so that its keys cannot go astray.
bool is_well_formed(const rules::View& view, const rules::Command& command) {
  const auto is_below = [&](int bound) { return command.slot >= 0 && command.slot < bound; };
  switch (command.verb) {
    case Verb::use:
    case Verb::drop:
    case Verb::offer:
      return is_below(rules::pack_size) && view.holds(command.slot);
    case Verb::cast:
      return is_below(view.spell_count());
    case Verb::learn:
      return is_below(content::count_of<content::Skill>);
    case Verb::accept:
      return is_below(view.bounties().size());
    case Verb::order:
      return is_below(content::index(rules::Order::hold) + 1);
    case Verb::take:
      return is_below(std::max(pile_here(view).size(), 1));
    default:
      return true;
  }
}

}  // namespace

Keys keys_for(const rules::View& view, const rules::Command& command) {
  if (!core::on_grid(command.target) || !is_well_formed(view, command)) {
    return {};
  }
  switch (command.verb) {
    case Verb::wait:
      return {key_of('.')};
    case Verb::parley:
      return {key_of('"')};
    case Verb::veil:
      return {key_of('v')};
    case Verb::step:
    case Verb::shut:
    case Verb::dig:
    case Verb::offer:
      return keys_beside(view, command);
    case Verb::strike:
      return keys_to_strike(view, command);
    case Verb::shoot:
      return with_aim(view, command, {key_of('f')});
    case Verb::douse:
      return with_aim(view, command, {key_of('F')});
    case Verb::cast:
      return with_aim(view, command, {key_of('z'), letter_key(command.slot)});
    case Verb::use:
      return with_aim(view, command, {key_of('a'), letter_key(command.slot)});
    case Verb::drop:
      return {key_of('d'), letter_key(command.slot)};
    case Verb::take:
      return pile_here(view).size() > 1 ? Keys{key_of('g'), letter_key(command.slot)}
                                        : Keys{key_of('g')};
    case Verb::leave:
      return keys_to_leave(view);
    case Verb::learn:
      return keys_to_learn(view, static_cast<content::Skill>(command.slot));
    case Verb::buy:
    case Verb::accept:
      return keys_to_trade(view, command);
    case Verb::order:
      return {key_of('t'), letter_key(command.slot)};
    default:
      return {};
  }
}

Keys keys_for(content::Background background, content::People people) {
  Keys keys(content::index(people), Key::tab);
  keys.push_back(letter_key(content::index(background)));
  return keys;
}

}  // namespace gloam::ui
