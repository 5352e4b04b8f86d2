owner="agent-$(hostname)-$$"
while answer=$(freshlist next --claim "$owner" --ttl 1800 --json); do
  if ! id=$(printf %s "$answer" | jq -er .claim.id); then
    seconds=$(printf %s "$answer" | jq -er .retryAfter) || break   # there is no work
    sleep "$seconds"
  elif ! why=$(do_the_work "$(printf %s "$answer" | jq -c '.suggestions[0].task')"); then
    freshlist release "$id" --owner "$owner" --failed "$why"
  else
    case "$id" in
      *'#'*) freshlist release "$id" --owner "$owner" ;;   # an issue: after commenting or closing it
      *) freshlist done "$id" --owner "$owner" ;;          # finishing releases it
    esac
  fi
done
