#include "daemon/guests/recording/pinning.hpp"

#include <elf.h>
#include <fcntl.h>

#include <ctime>
#include <filesystem>
#include <set>

#include "daemon/base/system/child_process.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/guests/pinned/pinned_program.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_pinned_bytes = most_engine_bytes - (4 << 20);
constexpr const char* program_loader = "/lib64/ld-linux-x86-64.so.2";

/// A failure's output counts too, since these programs fail for any one file that they do not know.
std::vector<std::string> lines_printed_by(const std::vector<std::string>& words) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  auto [socket, far_end] = socket_pair("cannot run " + words.front());
  const ChildProcess process(words, far_end.get(), far_end.get());
  far_end = Descriptor();
  std::string output;
  for (std::string bytes;
       !(bytes = read_by(socket.get(), deadline, words.front() + " does not end")).empty();) {
    output += bytes;
  }
  return lines_of(output);
}

class Pins {
 public:
  explicit Pins(const std::vector<fs::path>& secrets) : secrets_(secrets) {}

  /// Adds a file, or all that is below a folder. `outside` is its path on this machine.
  void add(const fs::path& inside, const fs::path& outside) {
    require_public(outside);
    if (is_directory(outside)) {
      for (const auto& child : fs::directory_iterator(outside)) {
        if (child.is_regular_file() || (child.is_directory() && !child.is_symlink())) {
          add(inside / child.path().filename(), child.path());
        }
      }
    } else if (!files.contains(inside)) {
      bytes_ += (files[inside] =
                     read_file(outside, most_pinned_bytes - std::min(bytes_, most_pinned_bytes)))
                    .size();
      origins_.insert({outside, canonical(outside)});
    }
  }

  /// Like `add`, but a program brings the libraries that the system's loader finds for it.
  void add_with_libraries(const std::string& inside, const std::string& outside) {
    add(inside, outside);
    if (!files.contains(inside) || !files[inside].starts_with(ELFMAG)) {
      return;
    }
    for (const std::string& line : lines_printed_by({program_loader, "--list", outside})) {
      if (const std::size_t start = line.find('/'); start != std::string::npos) {
        const fs::path library = line.substr(start, line.rfind(" (") - start);
        add(library, library);
        library_folders_.insert(library.parent_path());
      }
    }
  }

  std::string library_path() const {
    return joined({library_folders_.begin(), library_folders_.end()}, ":");
  }

  std::vector<PinnedPackage> packages() const {
    constexpr const char* dpkg = "/usr/bin/dpkg-query";
    if (!fs::exists(dpkg)) {
      return {};
    }
    // dpkg may know a file below /usr by its path from before /lib became a link.
    std::vector<std::string> search{dpkg, "--search"};
    for (const std::string& path : origins_) {
      search.push_back(path);
      if (path.starts_with("/usr/lib") || path.starts_with("/usr/bin/")) {
        search.push_back(path.substr(4));
      }
    }
    std::set<std::string> names;
    for (const std::string& line : lines_printed_by(search)) {
      if (const std::string name = line.substr(0, line.find(": "));
          name.find(' ') == std::string::npos) {
        names.insert(name);
      }
    }
    std::vector<std::string> show{
        dpkg, "--show",
        "--showformat=${Package} ${Version} ${source:Package} ${source:Version}\\n"};
    show.insert(show.end(), names.begin(), names.end());
    std::vector<PinnedPackage> found;
    for (const std::string& line :
         names.empty() ? std::vector<std::string>() : lines_printed_by(show)) {
      const std::vector<std::string> words = protocol::split_words(line);
      found.push_back({words.at(0), words.at(1), words.at(2), words.at(3)});
    }
    return found;
  }

  std::map<std::string, std::string> files;

 private:
  void require_public(const fs::path& path) const {
    if (!exists(path)) {
      throw std::runtime_error("it needs " + path.string() + ", which is missing");
    }
    const auto is_below = [whole = canonical(path)](const fs::path& secret) {
      return *whole.lexically_relative(weakly_canonical(secret)).begin() != "..";
    };
    if ((status(path).permissions() & fs::perms::others_read) == fs::perms::none ||
        std::ranges::any_of(secrets_, is_below)) {
      throw std::runtime_error("it reads " + path.string() +
                               ", which is private and would be published with its engine");
    }
  }

  const std::vector<fs::path>& secrets_;
  std::size_t bytes_ = 0;
  std::set<std::string> origins_;
  std::set<std::string> library_folders_;
};

std::string on_this_machine(const GuestEntry& entry, const std::string& path) {
  for (const auto& [inside, outside] : entry.reads) {
    if (const fs::path below = fs::path(path).lexically_relative(inside); *below.begin() != "..") {
      return below == "." ? fs::path(outside) : outside / below;
    }
  }
  return path;
}

Pins pins_of(const GuestEntry& entry, const std::vector<fs::path>& secrets) {
  Pins pins(secrets);
  pins.files = entry.files;
  std::vector<std::string> paths = entry.pins;
  paths.push_back(entry.command.front());
  if (!entry.prepare.empty()) {
    paths.push_back(entry.prepare.front());
  }
  for (const std::string& path : paths) {
    pins.add_with_libraries(path, on_this_machine(entry, path));
  }
  for (const auto& [inside, outside] : entry.reads) {
    pins.add(inside, outside);
  }
  const std::string terminal = environment_of(entry, "").at("TERM");
  for (const fs::path& path :
       {fs::path("/usr/lib/locale/C.utf8"),
        fs::path("/lib/terminfo") / terminal.substr(0, 1) / terminal,
        fs::path("/usr/share/terminfo") / terminal.substr(0, 1) / terminal}) {
    if (exists(path)) {
      pins.add(path, path);
    }
  }
  return pins;
}

/// Runs `prepare` in the engine itself, so that the caches follow from the other files.
std::map<std::string, std::string> caches_of(const Sandbox& sandbox, const GuestEntry& entry,
                                             const std::string& program) {
  const EngineImage image(program);
  BlockingEngine engine(sandbox, image);
  Question start = start_question({.player = "gloam", .mode = entry.name}, {{"use", "prepare"}});
  start.event_count = 1000;  // This allows it some minutes.
  engine.ask(start);
  std::map<std::string, std::string> files = folder_in(engine);
  std::erase_if(files, [&](const auto& file) {
    return file.first.ends_with('/') ||
           std::ranges::none_of(entry.caches, [&](const std::string& cache) {
             return file.first.starts_with((fs::path(entry.folder) / cache).string());
           });
  });
  return files;
}

}  // namespace

std::string pin_guest(const Sandbox& sandbox, const GuestEntry& entry, const std::string& runtime,
                      const std::vector<fs::path>& secrets, const fs::path& cache) {
  Pins pins = pins_of(entry, secrets);
  for (const std::string& text : entry.hides) {
    if (pins.files[entry.command.front()].find(text) == std::string::npos) {
      throw std::runtime_error("its program lacks the text " + in_quotes(text) +
                               " of hides, so it may show that secret in other words");
    }
  }
  Manifest manifest{entry, pins.library_path(), pins.packages()};
  // These do not reach a recorded game, so changing them must not change its ruleset.
  manifest.entry.old = {};
  manifest.entry.is_recorded = true;
  manifest.entry.before = manifest.entry.default_options = "";
  manifest.entry.files = manifest.entry.reads = {};
  if (!entry.prepare.empty()) {
    const std::string unprepared = with_pinned_files(runtime, manifest, pins.files);
    const std::string key = protocol::to_hex(protocol::digest(unprepared));
    std::string kept = exists(cache) ? read_file(cache, most_engine_bytes) : "";
    if (!kept.starts_with(key)) {
      kept = key + packed(caches_of(sandbox, entry, unprepared));
      if (!cache.empty()) {
        replace_file(cache, kept, 0600);
      }
    }
    pins.files.merge(unpacked<std::map<std::string, std::string>>(kept.substr(key.size())));
  }
  return with_pinned_files(runtime, manifest, pins.files);
}

void check_that_it_starts(const Sandbox& sandbox, const Engine& engine) {
  BlockingEngine trial(sandbox, *engine.image);
  trial.ask(start_question({.player = "gloam", .mode = engine.modes().front()},
                           {{"use", "view"}, {"seekable", "0"}}));
  const protocol::Event attach{.kind = protocol::EventKind::attach,
                               .value = static_cast<std::uint64_t>(std::time(nullptr))};
  const protocol::Reply reply =
      trial.ask({{protocol::RequestKind::events, protocol::encode_events({&attach, 1})}, 1});
  if (reply.leave) {
    protocol::Screen screen({0, 0});
    protocol::apply_difference(screen, reply.cells);
    std::string said;
    for (int row = 0; row < screen.size().rows; ++row) {
      said += screen.row_text(row).empty() ? "" : ' ' + screen.row_text(row);
    }
    throw EngineError(
        "the game exits as soon as it starts. Does it need a file that is not in pins? Its screen "
        "says:" +
        said);
  }
}

std::map<std::string, std::string> folder_in(BlockingEngine& engine) {
  for (std::string bytes; bytes.size() <= most_pinned_bytes;) {
    const std::string piece =
        engine
            .ask({{protocol::RequestKind::folder,
                   protocol::Fields{{"offset", std::to_string(bytes.size())}}.encode()}})
            .folder;
    if (piece.empty()) {
      return unpacked<std::map<std::string, std::string>>(bytes);
    }
    bytes += piece;
  }
  throw EngineError("the game's folder is too large");
}

}  // namespace gloam::daemon
