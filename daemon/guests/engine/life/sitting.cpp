#include "daemon/guests/engine/life/sitting.hpp"

#include <algorithm>
#include <csignal>

namespace gloam::guest_engine {

namespace {

// The C library picks its mathematics by the processor, and the last bits of results would differ.
constexpr const char* same_on_every_processor =
    "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX512VL,-FMA,-FMA4,-SSE4_1,-SSE4_2,-"
    "SSSE3,-BMI2,-ERMS,-FSRM,-RTM";

Command command_for(const daemon::Manifest& manifest, const Sitting::Terms& terms) {
  const daemon::GuestEntry& entry = manifest.entry;
  // Binding at the start keeps the processor's own layout of registers off the stack.
  Command command{.environment = {"LD_LIBRARY_PATH=" + manifest.library_path, "LD_BIND_NOW=1",
                                  same_on_every_processor}};
  for (const std::string& word : terms.prepares ? entry.prepare : entry.command) {
    command.arguments.push_back(daemon::filled_in(word, player_values(entry, terms.player)));
  }
  command.path = command.arguments.at(0);
  for (const auto& [name, value] : environment_of(entry, terms.player)) {
    command.environment.push_back((name + '=').append(value));
  }
  return command;
}

}  // namespace

Sitting::Sitting(Processor& processor, const daemon::PinnedProgram& program, const Terms& terms)
    : program_(program),
      paths_(program.manifest.entry, terms.player),
      folder_(paths_.whole(".")),
      system_{
          .tty = {terms.size, program.manifest.entry.charset == "CP437" ? keeper::Charset::cp437
                                                                        : keeper::Charset::utf8},
          .entropy = Entropy(terms.entropy_key),
          .user = program.manifest.entry.uid,
          .hidden_texts = program.manifest.entry.hides},
      pending_size_(terms.size) {
  system_.clock.advance_to(terms.time);
  install_files(terms);
  machine_.emplace(processor, system_, folder_, command_for(program.manifest, terms));
}

void Sitting::install_files(const Terms& terms) {
  using Kind = Node::Kind;
  const daemon::GuestEntry& entry = program_.manifest.entry;
  FileTree& tree = system_.files;
  const auto install_writable = [&](const std::string& path, bool is_folder) -> Node& {
    return tree.install(path, {.kind = is_folder ? Kind::folder : Kind::file,
                               .permissions = is_folder ? 0755U : 0644U,
                               .changed_at = system_.clock.seconds()});
  };
  install_writable("/tmp", true);
  install_writable(folder_, true);
  for (const auto* const paths : {&entry.make, &entry.shared, &entry.caches}) {
    for (const std::string& path : *paths) {
      install_writable(paths_.whole(path), path.ends_with('/'));
    }
  }
  for (const auto& [path, contents] : terms.files) {
    install_writable(FileTree::resolved("/", path), path.ends_with('/')).written = contents;
  }
  for (const std::string& path : terms.prepares ? std::vector<std::string>() : entry.caches) {
    install_writable(paths_.whole(path), path.ends_with('/')).is_pinned = true;
  }
  for (const daemon::PinnedFile& file : program_.manifest.files) {
    const std::string_view bytes = program_.bytes_of(file);
    tree.install(file.path, {.permissions = bytes.starts_with("\177ELF") ? 0755U : 0644U,
                             .changed_at = FileTree::pinned_time,
                             .is_pinned = true,
                             .pinned = bytes});
  }
  install_writable("/etc/passwd", false).written = passwd_of(entry, terms.player);
  for (const auto& [name, kind] : {std::pair("tty", Kind::terminal),
                                   {"null", Kind::null},
                                   {"zero", Kind::zero},
                                   {"random", Kind::random},
                                   {"urandom", Kind::random}}) {
    tree.install(std::string("/dev/") + name, {.kind = kind, .permissions = 0666});
  }
}

void Sitting::type(const daemon::Input& input) {
  if (const auto* const press = std::get_if<daemon::KeyPress>(&input)) {
    terminal().press(*press);
    pending_size_.on_key();
  } else if (const auto* const mouse = std::get_if<daemon::MouseReport>(&input)) {
    terminal().use_mouse(*mouse);
  } else {
    terminal().send_byte(std::get<daemon::RawByte>(input).value);
  }
}

void Sitting::hang_up() { is_hanging_up_ = true; }

std::string Sitting::run(VirtualClock::Time time, const Machine::Observer& observer) {
  system_.clock.advance_to(time);
  machine_->run(observer);
  if (is_hanging_up_) {
    make_game_exit(observer);
  }
  std::string output = system_.tty.take_output();
  if (!output.empty()) {
    pending_size_.on_output(terminal().screen(), {});
  }
  if (const auto size =
          has_exited() ? std::nullopt : pending_size_.take(keeper::PendingSize::Time::max())) {
    system_.tty.resize(*size);
    machine_->raise(SIGWINCH);
    machine_->run(observer);
  }
  return output += system_.tty.take_output();
}

// Each step is harsher than the one before, and a game that outlasts them all has failed.
void Sitting::make_game_exit(const Machine::Observer& observer) {
  const daemon::GuestEntry& entry = program_.manifest.entry;
  for (const char key : entry.save_keys) {
    terminal().send_byte(static_cast<std::uint8_t>(key));
    machine_->run(observer);
  }
  for (const int signal : {save_signal_of(entry), SIGHUP, SIGTERM}) {
    if (!has_exited()) {
      if (signal == SIGHUP) {
        system_.tty.hang_up();
      }
      machine_->raise(signal);
      machine_->run(observer);
    }
  }
  if (!has_exited()) {
    throw GuestFault("the game did not exit when it was hung up on");
  }
}

Files Sitting::files() const {
  Files files = system_.files.written_below(folder_);
  for (const std::string& path : program_.manifest.entry.shared) {
    if (path.starts_with('/')) {
      files.merge(system_.files.written_below(FileTree::resolved("/", path)));
    }
  }
  return files;
}

std::string_view Sitting::contents_of(const std::string& path) const try {
  return system_.files.existing(path)->bytes();
} catch (const CallError&) {
  return {};
}

}  // namespace gloam::guest_engine
