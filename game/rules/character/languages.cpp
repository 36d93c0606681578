#include "game/rules/character/languages.hpp"

#include <algorithm>
#include <utility>

#include "game/content/story/person.hpp"
#include "game/core/random/pick.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Occasion;

void take_in(World& world, content::Phrase phrase, int points) {
  const auto language = about(phrase).language;
  if (!std::exchange(world.hero().phrases_heard[content::index(phrase)], true) && language) {
    teach(world, *language, points);
  }
}

Event phrase_event(const World& world, EventKind kind, content::Phrase phrase) {
  return {.amount = word(phrase),
          .kind = kind,
          .chance = byte(knowledge_of(world, about(phrase).language))};
}

}  // namespace

int knowledge_of(const World& world, std::optional<content::Language> language) {
  return language && world.player()[Attribute::all_tongues] <= 0
             ? world.hero().languages[content::index(*language)]
             : 100;
}

void teach(World& world, content::Language language, int points) {
  constexpr int points_between_reports = 10;
  std::uint8_t& known = world.hero().languages[content::index(language)];
  const int before = known;
  known = byte(std::min(
      before + points * std::max(100 + world.player()[Attribute::learning], 0) / 100, 100));
  if (known / points_between_reports > before / points_between_reports) {
    world.report({.amount = known, .kind = EventKind::learned_language, .detail = byte(language)});
  }
}

void speak(World& world, Handle handle, Occasion occasion) {
  constexpr int points_for_speech = 7;
  constexpr int forewarned_turns = 15;
  const auto language = about(world.actor(handle).kind).language;
  if (!language || world.actor(handle).has(Status::silenced) ||
      world.who(handle) == Who::something) {
    return;
  }
  const content::Phrase phrase = pick_one(phrases_for(language, occasion), world.mind_rolls);
  const bool is_useful = occasion == Occasion::plan &&
                         knowledge_of(world, language) >= content::fluent &&
                         !world.player().has(Status::forewarned);
  // A phrase that was heard before and tells nothing is skipped, or it would bury the fight's
  // messages.
  if (is_useful || !world.hero().phrases_heard[content::index(phrase)]) {
    world.report(phrase_event(world, EventKind::spoke, phrase), handle);
    take_in(world, phrase, points_for_speech);
  }
  if (is_useful) {
    give_status(world, world.seat(), Status::forewarned, forewarned_turns);
  }
}

void speak_on_sight(World& world, Handle handle) {
  const content::MonsterKind& kind = about(world.actor(handle).kind);
  speak(world, handle, kind.group > 1 || kind.escort ? Occasion::plan : Occasion::challenge);
}

void read_inscription(World& world) {
  constexpr int points_for_writing = 12;
  for (Inscription& inscription : world.floor().inscriptions) {
    if (inscription.at != world.player().at) {
      continue;
    }
    inscription.was_read = true;
    take_in(world, inscription.phrase, points_for_writing);
    const Event event = phrase_event(world, EventKind::read, inscription.phrase);
    world.report(event);
    if (about(inscription.phrase).occasion == Occasion::clue && event.chance >= content::fluent &&
        !(world.floor().vaults - world.floor().current).empty()) {
      remember(world, world.floor().vaults, true);
      world.report({.kind = EventKind::vault_shown});
    }
  }
}

void talk_to(World& world, Point cell) {
  constexpr int points_for_a_line = 5;
  constexpr int ember_line = 255;
  for (Resident& resident : world.floor().residents) {
    if (resident.at != cell) {
      continue;
    }
    const content::PersonKind& person = about(resident.person);
    const bool sees_ember = world.hero().has_ember && !person.line_for_ember.empty();
    const int line = std::min<int>(resident.lines_said, person.lines.size() - 1);
    world.report({.amount = word(sees_ember ? ember_line : line),
                  .kind = EventKind::talked,
                  .detail = byte(person.id),
                  .chance = byte(knowledge_of(world, person.language))});
    resident.times_met = word(std::min(resident.times_met + 1, 1000));
    if (resident.lines_said < person.lines.size()) {
      ++resident.lines_said;
      if (person.language) {
        teach(world, *person.language, points_for_a_line);
      }
    }
  }
}

}  // namespace gloam::rules
