#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace gloam::daemon {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// Throws std::system_error for errno. Its message reads "`action`: the cause".
[[noreturn]] void throw_errno(const std::string& action);

/// Returns the result of a system call, or throws for errno if the result is negative.
int checked(long result, const std::string& action);

/// The descriptor must be blocking. `action` goes into the error's message.
void write_all(int descriptor, std::string_view bytes, const std::string& action);
/// Stops after `most_bytes` and one more, so that a caller can tell that there was too much.
std::string read_all(int descriptor, std::size_t most_bytes, const std::string& action);

/// Returns a file in memory with these contents, for handing to another process.
Descriptor memory_file(std::string_view contents);
/// Reads the whole of such a file, and leaves its shared offset alone.
std::string read_memory_file(const Descriptor& file);

/// Raises it to the hard limit. A player takes three descriptors, and the usual limit is 1,024.
void raise_descriptor_limit();

}  // namespace gloam::daemon
