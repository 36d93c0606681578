#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gloam::sql {

/// The position at which a list continues. It names the last item, so a deep page costs what the
/// first does, and new games move no item from one page to another.
struct Cursor {
  /// What the list is sorted by, if that is not the id.
  std::int64_t value = 0;
  std::int64_t id = 0;
  /// How many items came before, for numbering the next.
  std::int64_t passed = 0;
  bool operator==(const Cursor&) const = default;
};

struct Slice {
  std::optional<Cursor> after;
  int most = 50;
};

template <typename Item>
struct Paged {
  std::vector<Item> items;
  /// Empty on the last page.
  std::optional<Cursor> next;
};

}  // namespace gloam::sql
