#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Returns 0 to 100. Speech without a language is fully understood.
int knowledge_of(const World& world, std::optional<content::Language> language);
void teach(World& world, content::Language language, int points);

/// A monster that has a language says something, and each new phrase teaches once.
void speak(World& world, Handle handle, content::Occasion occasion);
/// A monster in a pack calls out its plan, and a lone one calls a challenge.
void speak_on_sight(World& world, Handle handle);

/// Reads the inscription underfoot.
void read_inscription(World& world);
void talk_to(World& world, Point cell);

}  // namespace gloam::rules
