#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gloam::content {

/// An index into xterm's palette of 256 colours.
using Colour = std::uint8_t;

/// The enumeration's last member must be `count`.
template <typename Id>
inline constexpr int count_of = static_cast<int>(Id::count);

template <typename Id>
constexpr int index(Id id) {
  return static_cast<int>(id);
}

/// Whether a table has one row for each member of its enumeration, in order.
template <typename Table>
consteval bool is_in_order(const Table& table) {
  int expected = 0;
  for (const auto& row : table) {
    if (index(row.id) != expected++ || row.name.empty()) {
      return false;
    }
  }
  return expected == count_of<decltype(table[0].id)>;
}

template <typename Table, typename Check>
consteval bool every_row(const Table& table, Check check) {
  bool holds = true;
  for (const auto& row : table) {
    holds = holds && check(row);
  }
  return holds;
}

/// Every member of an enumeration, in order.
template <typename Id>
inline constexpr auto all = [] {
  std::array<Id, count_of<Id>> ids{};
  for (int each = 0; each < count_of<Id>; ++each) {
    ids[each] = static_cast<Id>(each);
  }
  return ids;
}();

}  // namespace gloam::content
