#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

inline constexpr std::size_t most_engine_bytes = 64 * 1024 * 1024;
/// An engine that holds a guest game has the game's files in a segment at this address.
inline constexpr std::uint64_t guest_segment_address = std::uint64_t{1} << 32;

/// An engine crashed, hung or broke the protocol.
class EngineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An engine was killed or frozen from outside, which says nothing about the engine or its game. No
/// claim, voided key or rejection may follow from this.
class EngineInterrupted : public EngineError {
 public:
  using EngineError::EngineError;
};

/// A sealed copy of an engine's binary in memory. What was hashed is what runs, and all the
/// processes started from it share its pages.
class EngineImage {
 public:
  /// Throws EngineError unless it is a statically linked program.
  explicit EngineImage(std::string_view program);

  int descriptor() const { return memory_.get(); }
  /// Returns the binary's BLAKE2b-256 hash, in hexadecimal.
  const std::string& hash() const { return hash_; }
  bool holds_guest() const { return holds_guest_; }
  /// The view lasts as long as the image.
  std::string_view program() const { return program_; }

  EngineImage(const EngineImage&) = delete;
  EngineImage& operator=(const EngineImage&) = delete;
  ~EngineImage();

 private:
  Descriptor memory_;
  std::string hash_;
  std::string_view program_;
  bool holds_guest_ = false;
};

/// Returns the name that `uname -m` prints.
std::string machine_architecture();

}  // namespace gloam::daemon
