#pragma once

#include <cstdint>

namespace gloam::content {

enum class Person : std::uint8_t {
  // Lastlight.
  warden,
  smith,
  armourer,
  chandler,
  apothecary,
  scrivener,
  nurse,
  guildmistress,
  lamplighter,
  child,
  old_delver,
  // The story floors.
  tollman,
  ferrywoman,
  leech,
  verger,
  mender,
  captain,
  surgeon,
  shadow,
  // Pedlars, one for each language.
  cant_pedlar,
  delvish_pedlar,
  fennish_pedlar,
  barrow_pedlar,
  silken_pedlar,
  // The arena.
  pit_armourer,
  pit_hawker,
  count
};

/// An index into the table of phrases.
enum class Phrase : std::uint8_t {};

/// The signs of the training yard, in the order in which they are met.
enum class Lesson : std::uint8_t {
  moving,
  exploring,
  doors,
  items,
  fighting,
  examining,
  resting,
  veiling,
  braziers,
  traps,
  water,
  skills,
  casting,
  firing,
  stairs,
  count
};

}  // namespace gloam::content
