#include "daemon/guests/folders/players_files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <functional>
#include <memory>

#include "daemon/system/descriptor.hpp"
#include "daemon/system/files.hpp"

namespace gloam::daemon {
namespace {

namespace fs = std::filesystem;

constexpr int no_tricks = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
constexpr int deepest_folder = 16;

/// Returns false to stop the walk.
using EntryVisitor = std::function<bool(int folder, const fs::path& relative, const struct stat&)>;

// By descriptors, so that a folder cannot become a link on the way. Returns whether it saw all.
bool walk_below(int parent, const char* name, const fs::path& relative, int depth,
                const EntryVisitor& visit) {
  Descriptor opened(openat(parent, name, no_tricks | O_DIRECTORY));
  if (!opened || depth > deepest_folder) {
    return !opened && errno == ENOENT;
  }
  const int number = opened.get();
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(opened.release()), closedir);
  while (const dirent* const entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view child = entry->d_name;
    struct stat status {};
    if (child == "." || child == ".." ||
        fstatat(number, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
      continue;
    }
    if (!visit(number, relative / child, status) ||
        (S_ISDIR(status.st_mode) &&
         !walk_below(number, entry->d_name, relative / child, depth + 1, visit))) {
      return false;
    }
  }
  return folder != nullptr;
}

bool give_back_permissions(int folder, const fs::path& relative, const struct stat& status) {
  const mode_t needed = S_ISDIR(status.st_mode) ? S_IRWXU : S_IRUSR | S_IWUSR;
  if (!S_ISLNK(status.st_mode) && (status.st_mode & needed) != needed) {
    fchmodat(folder, relative.filename().c_str(), needed, AT_SYMLINK_NOFOLLOW);
  }
  return true;
}

// What lies too deep to walk is moved up, so no nest of folders can outlast this.
void empty_folder(const fs::path& top) {
  chmod(top.c_str(), S_IRWXU);
  std::vector<fs::path> pending(fs::directory_iterator(top), {});
  for (int moved = 0; !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    if (is_directory(symlink_status(path))) {
      chmod(path.c_str(), S_IRWXU);
      for (const fs::path& inner : std::vector<fs::path>(fs::directory_iterator(path), {})) {
        if (!is_directory(symlink_status(inner))) {
          fs::remove(inner);
          continue;
        }
        do {
          ++moved;
        } while (exists(symlink_status(top / std::to_string(moved))));
        chmod(inner.c_str(), S_IRWXU);
        fs::rename(inner, pending.emplace_back(top / std::to_string(moved)));
      }
    }
    fs::remove(path);
  }
}

}  // namespace

std::optional<FilePart> read_below(const fs::path& root, const fs::path& relative,
                                   std::int64_t offset, std::size_t most_bytes) {
  Descriptor file(open(root.c_str(), no_tricks));
  for (const fs::path& step : relative) {
    file =
        Descriptor(step == ".." || step == "/" ? -1 : openat(file.get(), step.c_str(), no_tricks));
  }
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  lseek(file.get(), offset, SEEK_SET);
  FilePart part{read_all(file.get(), most_bytes, "cannot read a guest game's file"),
                status.st_size};
  part.bytes.resize(std::min(part.bytes.size(), most_bytes));
  return part;
}

bool holds_more_than(const fs::path& root, std::size_t bytes) {
  std::size_t total = 0;
  chmod(root.c_str(), S_IRWXU);
  return !walk_below(AT_FDCWD, root.c_str(), "", 0,
                     [&](int folder, const fs::path& relative, const struct stat& status) {
                       give_back_permissions(folder, relative, status);
                       total +=
                           4096 + std::max<std::size_t>(status.st_size, status.st_blocks * 512);
                       return total <= bytes;
                     });
}

void restore_permissions(const fs::path& root) {
  walk_below(AT_FDCWD, root.c_str(), "", 0, give_back_permissions);
}

FolderFiles read_folder(const fs::path& root) {
  FolderFiles files;
  const auto take = [&](int folder, const fs::path& relative, const struct stat& status) {
    give_back_permissions(folder, relative, status);
    auto part =
        S_ISREG(status.st_mode) ? read_below(root, relative, 0, status.st_size) : FilePart{};
    if (part && S_ISREG(status.st_mode)) {
      files[relative] = std::move(part->bytes);
    }
    return part.has_value();
  };
  if (!walk_below(AT_FDCWD, root.c_str(), "", 0, take)) {
    throw std::runtime_error("cannot read all of " + root.string());
  }
  return files;
}

void write_folder(const fs::path& root, const FolderFiles& files) {
  make_folder(root);
  for (const auto& [path, contents] : files) {
    make_folder((root / path).parent_path());
    write_file(root / path, contents);
  }
}

void ensure_below(const fs::path& root, const std::string& relative) {
  const fs::path whole = root / relative;
  fs::path path = root;
  for (const fs::path& step : fs::path(relative)) {
    if (step.empty()) {
      return;
    }
    path /= step;
    const bool is_file = path == whole;
    if (symlink_status(path).type() ==
        (is_file ? fs::file_type::regular : fs::file_type::directory)) {
      continue;
    }
    remove_folder(path);
    is_file ? write_file(path, "") : make_folder(path);
  }
}

void sync_folder(const fs::path& root) {
  const auto sync = [&](int folder, const char* name) {
    const Descriptor file(openat(folder, name, no_tricks));
    checked(fsync(file.get()), "cannot write in " + root.string());
    return true;
  };
  walk_below(AT_FDCWD, root.c_str(), "", 0,
             [&](int folder, const fs::path& relative, const struct stat&) {
               return sync(folder, relative.filename().c_str());
             });
  sync(AT_FDCWD, root.c_str());
}

void remove_folder(const fs::path& root) {
  if (is_directory(symlink_status(root))) {
    empty_folder(root);
  }
  fs::remove(root);
}

}  // namespace gloam::daemon
