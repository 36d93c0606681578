#pragma once

#include <array>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace gloam::guest_engine {

/// Makes a system call fail with this `errno`.
struct CallError {
  int number = 0;
};

inline void require(bool holds, int error) {
  if (!holds) {
    throw CallError{error};
  }
}

/// A guest's memory is part of the engine's own.
template <typename Value>
Value* in_guest(std::uint64_t address) {
  return reinterpret_cast<Value*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// A system call that a guest has made.
struct Call {
  int integer(std::size_t index) const { return static_cast<int>(words.at(index)); }
  std::int64_t wide(std::size_t index) const { return static_cast<std::int64_t>(words.at(index)); }
  /// May be null.
  template <typename Value>
  Value* pointer(std::size_t index) const {
    return in_guest<Value>(words.at(index));
  }
  template <typename Value>
  Value& at(std::size_t index) const {
    require(words.at(index) != 0, EFAULT);
    return *pointer<Value>(index);
  }
  std::string text(std::size_t index) const { return &at<const char>(index); }
  /// The next word is the length.
  std::span<char> buffer(std::size_t index) const {
    require(words.at(index) != 0 || words.at(index + 1) == 0, EFAULT);
    return {pointer<char>(index), words.at(index + 1)};
  }

  long number = 0;
  std::array<std::uint64_t, 6> words{};
};

struct Answer {
  enum class Kind { done, waits_for_key, unknown_call };

  Answer(std::int64_t result) : value(result) {}
  Answer(Kind other) : kind(other) {}

  Kind kind = Kind::done;
  std::int64_t value = 0;
};

}  // namespace gloam::guest_engine
