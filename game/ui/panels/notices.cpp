#include "game/ui/panels/notices.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/fight.hpp"
#include "game/ui/panels/layout.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

struct PlainNotice {
  Notice notice;
  std::string_view text;
  /// This action's key replaces "{}" in the text.
  Action remedy = Action::none;
};

constexpr auto plain_notices = std::to_array<PlainNotice>({
    {Notice::unknown_key, "That key does nothing. Press {} for help.", Action::help},
    {Notice::hurt, "You stop, because you are being hurt."},
    {Notice::afflicted, "You stop, because something ails you."},
    {Notice::rock_falling, "You stop, because something is about to land on the marked cells."},
    {Notice::confused, "You are too confused to find your way. {} rests until it passes.",
     Action::rest},
    {Notice::starving, "You cannot rest while you starve."},
    {Notice::bump_is_off, "An enemy is in the way, and bumping is off. {} fights.", Action::fight},
    {Notice::town_explored, "You have called on every trader. Press {} to go down.",
     Action::go_down},
    {Notice::partly_explored, "All else lies past a hazard or an exclusion. {} goes to the stairs.",
     Action::go_down},
    {Notice::no_enemy, "No enemy is in view. Press {} to explore.", Action::explore},
    {Notice::would_burst, "That bursts when it dies. Walk into it yourself, or press {} to go on.",
     Action::explore},
    {Notice::needs_light, "Nothing can hurt that in the dark. {} opens your lantern.",
     Action::veil},
    {Notice::no_way, "You know of no clear way there."},
    {Notice::exclusion_in_the_way,
     "The only way lies through a patch that you excluded. {} shows the map.", Action::map},
    {Notice::stairs_unknown, "You have not found those stairs yet. Press {} to explore.",
     Action::explore},
    {Notice::no_deeper, "Nothing lies deeper. The ember is on this floor."},
    {Notice::no_route_there, "You know of no stairs that lead there."},
    {Notice::rested, "You are rested. Health returns by magic, healers and new depths."},
    {Notice::took_long, "You pause after so long. Give the same keys again to go on."},
    {Notice::pack_empty, "Your pack is empty."},
    {Notice::nothing_suitable, "You carry nothing of that kind. {} shows your pack.", Action::pack},
    {Notice::no_spells, "You know no spells. {} shows the skills that teach them.", Action::skills},
    {Notice::empty_shortcut, "That key is free. To fill it, press it in your pack or your spells."},
    {Notice::shortcut_gone, "You have none of those left."},
    {Notice::too_many_exclusions, "Your oldest exclusion is forgotten, to make room."},
    {Notice::key_is_fixed, "That key cannot be rebound."},
    {Notice::guard_enemy,
     "Stopped: an enemy has appeared. Press another key (`Esc` will do) to go on."},
    {Notice::guard_health, "Stopped: you are badly hurt. Use something, or press `Esc` to go on."},
    {Notice::guard_marked, "Stopped: a blow is about to land here. Step aside, or press `Esc`."},
    {Notice::move_dropped, "Things have changed since you chose your move. Choose again."},
    {Notice::lost_leader, "You can follow no further."},
    {Notice::no_halts_left, "You have called all your halts."},
    {Notice::nothing_to_halt, "A halt would stop nothing now, so you keep it."},
});

std::string nearest_enemy(const rules::View& view) {
  const auto monsters = view.sightings();
  if (const auto others = view.companions_sightings(); monsters.empty() && !others.empty()) {
    return capitalised(a_monster(others[0].kind, others[0].rank));
  }
  for (const rules::Sighting& monster : monsters) {
    if (is_threat(view, monster)) {
      return capitalised(a_monster(monster.kind, monster.rank));
    }
  }
  return monsters.empty() || monsters[0].is_ally
             ? "Something"
             : capitalised(a_monster(monsters[0].kind, monsters[0].rank));
}

std::string explored_text(const Session& session) {
  const rules::View view = session.view();
  if (view.mode() == content::Mode::arena) {
    return fill("They are on their way. Press {} to wait for them.",
                {key_hint(session, Action::wait)});
  }
  if (!view.has_ember() && view.floor().id().stage == about(view.mode()).ember_stage &&
      about(view.place()).role != content::Role::delve) {
    return "This floor is explored. The Keeper has the ember.";
  }
  return fill("This floor is explored. Press {} to go to the stairs.",
              {key_hint(session, view.has_ember() ? Action::go_up : Action::go_down)});
}

bool leads_to_a_delve(const rules::View& view, core::Point portal) {
  return std::ranges::any_of(view.floor().exits(), [&](const rules::ExitView& exit) {
    return exit.at == portal && about(exit.to.place).role == content::Role::delve;
  });
}

std::string found_text(const Session& session) {
  const rules::View view = session.view();
  const core::Point cell = session.interface.cursor;
  const std::string go_on = key_hint(session, Action::explore);
  if (const rules::Resident* resident = view.floor().resident_at(cell)) {
    const content::PersonKind& person = about(resident->person);
    return fill("{} is here. `Enter` {}, {} goes on.",
                {capitalised(std::string(person.name)),
                 person.trade == content::Trade::none ? "talks" : "trades", go_on});
  }
  switch (view.floor().map()[cell]) {
    case content::Terrain::altar:
      return fill("An altar. Walk into it to buy a demon, for a gift and 8 health. {} goes on.",
                  {go_on});
    case content::Terrain::gong:
      return "Walk into the gong when you are ready for the next round.";
    case content::Terrain::cold_beacon:
      return "Walk into the beacon to light it.";
    default:
      return fill("A portal to {}. Stand in it and press {}. {} goes on.",
                  {leads_to_a_delve(view, cell) ? "harder foes and a hoard" : "another branch",
                   key_hint(session, Action::go_down), go_on});
  }
}

std::string gear_text(const Session& session) {
  const auto item = session.view().floor().loot_at(session.view().self().at);
  const std::string keys = fill("{} takes it, {} goes on.", {key_hint(session, Action::take),
                                                             key_hint(session, Action::explore)});
  constexpr int room = 50;
  const std::string name = item ? capitalised(an_item(*item)) : "";
  return width_of(name) > room || name.empty() ? keys : name + ". " + keys;
}

std::string particular_text(const Session& session) {
  const rules::View view = session.view();
  const std::string fight = key_hint(session, Action::fight);
  const std::string examine = key_hint(session, Action::examine);
  switch (session.interface.notice) {
    case Notice::refused:
      return refusal_text(session, session.interface.refusal);
    case Notice::waiting:
      return "";  // The party's prompt says for whom.
    case Notice::enemy_near:
      return fill("{} is after you. {} fights, {} examines.",
                  {nearest_enemy(view), fight, examine});
    case Notice::enemy_appeared:
      return fill("{} is in view. {} fights, {} examines, {} veils.",
                  {nearest_enemy(view), fight, examine, key_hint(session, Action::veil)});
    case Notice::in_the_way:
      return view.monsters_in_view() > 0 && is_best_left_alone(view, view.sighting(0))
                 ? fill("{} is in the way. Walk into it, and it will burst.", {nearest_enemy(view)})
                 : fill("{} is in the way. {} fights.", {nearest_enemy(view), fight});
    case Notice::hazard_in_the_way:
      return fill("The way on is through the {}. Step in yourself, if you dare.",
                  {about(view.floor().map()[session.interface.cursor]).name});
    case Notice::cannot_recover:
      return view.is_hunted() ? "You cannot rest: something out of sight is hunting you."
                              : "Resting brings back no more.";
    case Notice::explored:
      return explored_text(session);
    case Notice::took_gear:
      return fill("{} then `{}` puts it on. {} shows what it does, and {} goes on.",
                  {key_hint(session, Action::use),
                   std::string(1, slot_letter(session.interface.pending.slot)),
                   key_hint(session, Action::pack), key_hint(session, Action::explore)});
    case Notice::found_gear:
      return gear_text(session);
    default:
      return found_text(session);
  }
}

}  // namespace

std::string notice_text(const Session& session) {
  const Interface& interface = session.interface;
  if (interface.notice == Notice::none) {
    return interface.events >= warning_event
               ? fill("This game will end in {} more keys.", {most_game_events - interface.events})
               : "";
  }
  for (const PlainNotice& plain : plain_notices) {
    if (plain.notice == interface.notice) {
      return plain.remedy == Action::none ? std::string(plain.text)
                                          : fill(plain.text, {key_hint(session, plain.remedy)});
    }
  }
  return particular_text(session);
}

}  // namespace gloam::ui::panels
