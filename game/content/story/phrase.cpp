#include "game/content/story/phrase.hpp"

#include <array>

#include "game/content/story/sayings.hpp"

namespace gloam::content {
namespace {

/// In the order of Lesson.
constexpr std::array<std::string_view, count_of<Lesson>> lesson_texts{
    "You are the @. Move with the arrow keys, the keypad, or h j k l, and y u b n for the "
    "diagonals. Go east.",
    "Press o to explore. It walks for you, picks things up, and stops as soon as there is danger.",
    "A + is a shut door. Walk into it to open it. Doors stop light, sound and beasts.",
    "Walk over things to pick them up, or press g. Press i to see your pack, and to use or put on "
    "what is in it. Try the sling.",
    "There is a rat behind this door. Walk into it to strike, or press Tab to close with the "
    "nearest enemy and fight it.",
    "Press x to examine what you see. For a monster it shows its habits, and the odds both ways. "
    "Esc goes back.",
    "Blows take your stamina first, then your health. Press 5 to rest: stamina returns when "
    "nothing is hunting you, but health does not.",
    "Sleepers ahead. Press v to veil your lantern, and creep past on the moss. Slipping by a new "
    "kind earns as much as slaying it.",
    "Press v to open your lantern, and walk into a cold brazier to light it. Below, a lantern "
    "burns oil, "
    "and the dark fills you with dread.",
    "A ^ is a trap. Traps show only in the light, so a veil has its price. Walk round them, or "
    "lead your enemies over them.",
    "Shallow water fills your flask, puts out flames and hides your scent. Deep water is slow, and "
    "it drowns your lantern.",
    "You have skill points. Press m to see the six trees, and spend them. Learn a spell, for the "
    "next room.",
    "Press z to cast a spell. The cells that it would hit show as you aim. A spent spell recharges "
    "only on turns when you do not move.",
    "With the sling in hand, press f to fire at the nearest enemy. You can shoot over the lumber, "
    "and you never run out of stones.",
    "Press > to walk to the stairs and take them. That is all that we can teach you: ? has the "
    "rest. Keep your lantern dry."};

/// The lessons come first, so a Lesson is also its Phrase.
constexpr auto phrase_table = [] {
  core::FixedList<PhraseKind, most_phrases> table;
  const auto add = [&](std::optional<Language> language, Occasion occasion, const auto& texts) {
    for (const std::string_view text : texts) {
      table.push_back({language, occasion, text});
    }
  };
  add(std::nullopt, Occasion::lesson, lesson_texts);
  for (const Language language : all<Language>) {
    const Sayings& said = sayings[index(language)];
    add(language, Occasion::challenge, said.challenges);
    add(language, Occasion::plan, said.plans);
    add(language, Occasion::chant, said.chants);
    add(language, Occasion::clue, said.clues);
    add(language, Occasion::lore, said.lore);
  }
  return table;
}();

static_assert(every_row(phrase_table, [](const PhraseKind& phrase) {
  return !phrase.text.empty() && phrase.text.size() <= longest_line;
}));

}  // namespace

const PhraseKind& about(Phrase phrase) { return phrase_table[index(phrase)]; }

Phrase phrase_of(Lesson lesson) { return static_cast<Phrase>(lesson); }

core::FixedList<Phrase, 24> phrases_for(std::optional<Language> language, Occasion occasion) {
  core::FixedList<Phrase, 24> phrases;
  for (int row = 0; row < phrase_table.size(); ++row) {
    if (phrase_table[row].language == language && phrase_table[row].occasion == occasion) {
      phrases.push_back(static_cast<Phrase>(row));
    }
  }
  return phrases;
}

}  // namespace gloam::content
