#pragma once

#include <map>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/server/site/site_messages.hpp"
#include "daemon/viewing/recordings/recording.hpp"

namespace gloam::daemon {

/// Makes what the site cannot, because it needs the signing key, a guest game's sandbox or a file.
/// Each thing is public, so a hostile site gains nothing by asking. It lives on the players' loop.
class SiteFiles {
 public:
  SiteFiles(Workers workers, EngineArchive& archive, TtyrecConverter convert_ttyrec,
            std::string verifier)
      : workers_(std::move(workers)),
        archive_(archive),
        convert_ttyrec_(std::move(convert_ttyrec)),
        verifier_(std::move(verifier)) {}

  /// The work is dropped if the site closes the socket.
  void serve(const FileRequest& request, Descriptor socket);

 private:
  struct Order {
    Order(Loop& loop, Descriptor descriptor)
        : socket(std::move(descriptor)), watch(loop, socket.get()) {}

    Descriptor socket;
    DescriptorWatch watch;
    Lifetime lifetime;
  };

  std::string make(sql::Connection& database, const FileRequest& request) const;
  void finish(int socket, const std::optional<Failure>& failure, int file);

  Workers workers_;
  EngineArchive& archive_;
  TtyrecConverter convert_ttyrec_;
  std::string verifier_;
  std::map<int, Order> orders_by_socket_;
};

}  // namespace gloam::daemon
