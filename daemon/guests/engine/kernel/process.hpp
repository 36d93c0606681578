#pragma once

#include <optional>

#include "daemon/guests/engine/kernel/address_space.hpp"
#include "daemon/guests/engine/kernel/signals.hpp"
#include "daemon/guests/engine/kernel/system.hpp"

namespace gloam::guest_engine {

struct OpenFile {
  std::shared_ptr<Node> node;
  std::string path;
  int flags = 0;
  std::uint64_t offset = 0;
  /// In a folder, the last name that was listed.
  std::string listed_up_to;
};

/// One process's descriptors. Methods throw CallError.
class Descriptors {
 public:
  struct Entry {
    std::shared_ptr<OpenFile> file;
    bool closes_on_exec = false;
  };

  static constexpr int most = 256;

  /// Returns the first free number from `least`.
  int add(Entry entry, int least = 0);
  void replace(int number, Entry entry);
  bool has(int number) const { return entries_.contains(number); }
  Entry& entry(int number);
  OpenFile& operator[](int number) { return *entry(number).file; }
  void close(int number) { require(entries_.erase(number) == 1, EBADF); }
  void close_for_exec();

 private:
  std::map<int, Entry> entries_;
};

struct Process {
  /// Returns the whole path that an `...at` call names.
  std::string path_at(int folder, const std::string& path);

  Registers registers;
  std::shared_ptr<AddressSpace> memory;
  Descriptors descriptors;
  Signals signals;
  std::string working_folder;
  int id = 0;
  int parent_id = 0;
  unsigned mask = 022;
  /// The ids and statuses of children that have ended.
  std::map<int, int> ended_children;
  /// This is kept while a forked child uses the process's memory.
  std::optional<AddressSpace::Snapshot> snapshot;
  /// Whether `memory` is still the parent's.
  bool borrows_memory = false;
};

// Each of these serves some of the calls, and answers `unknown_call` to the others.
Answer serve_descriptor_call(System& system, Process& process, const Call& call);
Answer serve_path_call(System& system, Process& process, const Call& call);
Answer serve_time_call(System& system, Process& process, const Call& call);
Answer serve_process_call(System& system, Process& process, const Call& call);

/// A game that only ever looks for a key, and never waits for one, is made to wait all the same.
/// Call this for each look that finds nothing, with how long the game was ready to wait.
bool should_wait_for_key(System& system, std::optional<VirtualClock::Time> patience);

}  // namespace gloam::guest_engine
