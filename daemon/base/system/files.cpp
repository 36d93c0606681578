#include "daemon/base/system/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {
namespace {

Descriptor written_file(const std::filesystem::path& path, std::string_view bytes, mode_t mode) {
  const std::string action = "cannot write " + path.string();
  Descriptor file(
      checked(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode), action));
  write_all(file.get(), bytes, action);
  return file;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes,
                      void (*check_start)(std::string_view)) {
  constexpr std::size_t start_bytes = 4096;
  const std::string action = "cannot read " + path.string();
  const Descriptor file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), action));
  struct stat facts {};
  checked(fstat(file.get(), &facts), action);
  const bool is_too_large = S_ISREG(facts.st_mode) && std::cmp_greater(facts.st_size, most_bytes);
  std::string bytes;
  if (!is_too_large) {
    bytes = read_all(file.get(), check_start != nullptr ? start_bytes : most_bytes, action);
  }
  if (!is_too_large && check_start != nullptr) {
    check_start(bytes);
    bytes += read_all(file.get(), most_bytes - std::min(most_bytes, bytes.size()), action);
  }
  if (is_too_large || bytes.size() > most_bytes) {
    constexpr std::size_t kib = 1024;
    throw std::runtime_error(action + ": it is too large, past the limit of " +
                             (most_bytes >= kib * kib
                                  ? std::to_string(most_bytes / kib / kib) + " MiB"
                                  : std::to_string(most_bytes / kib) + " KiB"));
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes, mode_t mode) {
  written_file(path, bytes, mode);
}

void replace_file(const std::filesystem::path& path, std::string_view bytes, mode_t mode) {
  const std::string action = "cannot write " + path.string();
  const std::string draft = path.string() + ".new-" + std::to_string(getpid());
  checked(fsync(written_file(draft, bytes, mode).get()), action);
  checked(rename(draft.c_str(), path.c_str()), action);
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    throw std::system_error(error, "cannot make the folder " + path.string());
  }
}

}  // namespace gloam::daemon
