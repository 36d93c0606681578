#include "game/ui/words/notices.hpp"

#include "game/ui/automation/danger.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

const char* refusal_text(rules::Refusal refusal) {
  using enum rules::Refusal;
  switch (refusal) {
    case blocked:
      return "Something is in the way.";
    case no_target:
      return "Nothing is in reach there.";
    case no_door:
      return "There is no open door beside you.";
    case no_flame:
      return "Lighting it takes an open, burning lantern.";
    case nothing_here:
      return "There is nothing here to pick up.";
    case pack_full:
      return "Your pack is full. Press d to drop something.";
    case no_room:
      return "This floor is too littered to drop more.";
    case nothing_to_improve:
      return "You wear nothing that it could improve.";
    case no_way_back:
      return "The trapdoor will not open without the ember.";
    default:
      return "You cannot do that.";
  }
}

std::string nearest_enemy(const rules::View& view) {
  const auto monsters = view.sightings();
  for (const rules::Sighting& monster : monsters) {
    if (is_threat(view, monster)) {
      return capitalised(a_monster(monster.kind));
    }
  }
  return monsters.empty() ? "Something" : capitalised(a_monster(monsters[0].kind));
}

std::string explored_text(const rules::View& view) {
  return view.depth() < view.last_depth() ? "This floor is explored. Press > to go to the stairs."
                                          : "This floor is explored. The Keeper has the ember.";
}

}  // namespace

std::string notice_text(const Session& session) {
  const rules::View view = session.view();
  switch (session.interface.notice) {
    case Notice::none:
      break;
    case Notice::refused:
      return refusal_text(session.interface.refusal);
    case Notice::unknown_key:
      return "That key does nothing. Press ? for help.";
    case Notice::enemy_near:
      return nearest_enemy(view) + " is after you. Tab fights, x examines.";
    case Notice::enemy_appeared:
      return nearest_enemy(view) + " is in view. Tab fights, x examines, v veils your light.";
    case Notice::hurt:
      return "You stop, because you are being hurt.";
    case Notice::in_the_way:
      return nearest_enemy(view) + " is in the way. Tab fights.";
    case Notice::explored:
      return explored_text(view);
    case Notice::no_enemy:
      return "No enemy is in view. Press o to explore.";
    case Notice::no_way:
      return "You know of no clear way there.";
    case Notice::stairs_unknown:
      return "You have not found those stairs yet. Press o to explore.";
    case Notice::no_deeper:
      return "Nothing lies deeper. The ember is on this floor.";
    case Notice::rested:
      return "You are rested. Only potions and new depths bring back health.";
    case Notice::took_long:
      return "You pause. Press the key again to go on.";
    case Notice::pack_empty:
      return "Your pack is empty.";
    case Notice::guard_enemy:
      return "Stopped: an enemy has appeared. Press another key (Esc will do) to go on.";
    case Notice::guard_health:
      return "Stopped: you are badly hurt. Press another key (Esc will do) to go on.";
    case Notice::guard_marked:
      return "Stopped: a crushing blow is about to land here. Step aside, or press Esc.";
  }
  return session.interface.events >= warning_event
             ? fill("This game will end in {} more keys.",
                    {most_game_events - session.interface.events})
             : "";
}

}  // namespace gloam::ui
