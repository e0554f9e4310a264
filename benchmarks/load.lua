-- For wrk, on one thread: asks for each line of a file in turn, and looks at every answer.
-- A line is a language, a space and a path. The arguments are the file and what answers must hold.

local requests, expected = {}, nil
sent, wrong, hits = 0, 0, 0

function init(args)
  expected = args[2]
  for line in io.lines(args[1]) do
    local language, path = line:match("(%S+) (%S+)")
    wrk.headers["Accept-Language"] = language
    table.insert(requests, wrk.format("GET", path))
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function response(status, headers, body)
  if status ~= 200 or not body:find(expected, 1, true) then
    wrong = wrong + 1
  end
  if headers["X-Cache"] == "HIT" then
    hits = hits + 1
  end
end

local loader

function setup(thread)
  loader = thread
end

function done(summary)
  print(string.format(
    '{"sent": %d, "answered": %d, "wrong": %d, "hits": %d, "seconds": %f}',
    loader:get("sent"), summary.requests, loader:get("wrong"), loader:get("hits"),
    summary.duration / 1e6
  ))
end
