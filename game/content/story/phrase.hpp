#pragma once

#include <optional>

#include "game/content/story/language.hpp"
#include "game/content/story/story_id.hpp"
#include "game/core/values/fixed_list.hpp"

namespace gloam::content {

enum class Occasion : std::uint8_t {
  challenge,  // a speaker has noticed the player
  plan,       // a pack calls to each other; understood, it forewarns
  chant,      // a spell is coming; understood, it is named and its cells are marked
  clue,       // an inscription; understood, it shows where the floor's vault is
  lore,       // an inscription that tells the story
  lesson,     // a sign in the tutorial
};

struct PhraseKind {
  /// A phrase without a language is understood by everybody.
  std::optional<Language> language;
  Occasion occasion;
  std::string_view text;
};

inline constexpr int most_phrases = 256;
/// The limit, in characters, on a phrase or a person's line.
inline constexpr std::size_t longest_line = 150;

const PhraseKind& about(Phrase phrase);

Phrase phrase_of(Lesson lesson);

/// Returns phrases in the table's order. Every language has some for every occasion but lessons.
core::FixedList<Phrase, 24> phrases_for(std::optional<Language> language, Occasion occasion);

}  // namespace gloam::content
