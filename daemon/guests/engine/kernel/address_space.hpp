#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::guest_engine {

inline constexpr std::uint64_t page_bytes = 4096;
constexpr std::uint64_t whole_pages(std::uint64_t bytes) {
  return (bytes + page_bytes - 1) & ~(page_bytes - 1);
}

/// The memory of one guest program. Its addresses depend only on what it has asked for. Programs
/// that exist at once have different `layer`s, which keeps them apart. Methods throw CallError.
class AddressSpace {
 public:
  static constexpr std::uint64_t stack_bytes = 8 << 20;

  /// What a mapping begins with. The rest of it is zero.
  struct Contents {
    std::string_view bytes;
    /// Pinned bytes are mapped and not copied, so all players share them.
    bool is_pinned = false;
  };

  /// The writable memory, so that a forked child can use it and a parent have it back.
  struct Snapshot {
    std::vector<std::pair<std::uint64_t, std::string>> pieces;
    std::uint64_t heap_end = 0;
  };

  explicit AddressSpace(std::size_t layer);
  AddressSpace(const AddressSpace&) = delete;
  AddressSpace& operator=(const AddressSpace&) = delete;
  ~AddressSpace();

  std::uint64_t stack_top() const { return start_ + 2 * stack_bytes; }
  /// With an address of 0, it chooses one.
  std::uint64_t map(std::uint64_t address, std::uint64_t length, int protection, Contents contents);
  void unmap(std::uint64_t address, std::uint64_t length);
  void protect(std::uint64_t address, std::uint64_t length, int protection);
  /// Does what brk(2) does.
  std::uint64_t move_heap_end(std::uint64_t wanted);

  Snapshot snapshot(std::uint64_t stack_pointer) const;
  void restore(const Snapshot& snapshot);

 private:
  struct Region {
    std::uint64_t end = 0;
    int protection = 0;
  };

  std::uint64_t free_place(std::uint64_t length) const;
  void check_range(std::uint64_t address, std::uint64_t length) const;
  void forget(std::uint64_t start, std::uint64_t end);

  std::uint64_t start_;
  bool is_first_;
  std::uint64_t heap_end_;
  std::map<std::uint64_t, Region> regions_;
};

}  // namespace gloam::guest_engine
