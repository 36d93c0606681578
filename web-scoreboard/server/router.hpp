#pragma once

#include <array>

#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/http/http_server.hpp"
#include "web-scoreboard/http/provenance.hpp"
#include "web-scoreboard/server/assets.hpp"

namespace gloam::web {

/// Hands each request to its route on a worker, and turns errors into responses.
class Router : public Responder {
 public:
  using Subjects = std::array<std::string, 4>;

  Router(const Site& site, const Provenance& provenance);

  /// Call it first for every request. It identifies the client and counts the request. May throw
  /// HttpError.
  void admit(Request& request);
  void answer(Request& request, std::function<void(Response)> reply) override;
  Response explain(const Request& request, const HttpError& error) override;
  void fetch_piece(const Request& request, const Stream& stream, std::int64_t offset,
                   OnPiece done) override;

 private:
  void dispatch(const Route& route, const Subjects& subjects, const Request& request,
                const std::function<void(Response)>& reply);

  const Site& site_;
  const Provenance& provenance_;
  Assets assets_;
  Routes routes_;
};

}  // namespace gloam::web
