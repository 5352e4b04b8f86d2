# The command of the runner's stress run. Its arguments are the run's folder and its runner's name.
# Every command appends to one log, so the order of the lines is that of the events, with no clock.
folder=$1 runner=$2
task=$(cat)
number=${task#*\"Job }
number=${number%%\"*}
record() { echo "$1 $number $$ $runner $fate" >>"$folder/log"; }

# A job's file has a line for the fate of each try, and the tries are counted beside it.
echo >>"$folder/tries/$number"
fate=$(sed -n "$(($(wc -l <"$folder/tries/$number")))p" "$folder/fates/$number")

# A child that keeps working shows in the log. It ends with the run, even if nothing stops it.
keep_working() { while record alive; do sleep 0.25; done 2>/dev/null; }

record began
sleep 0.3
case $fate in
  works) record worked; echo "Made by $$" ;;
  hangs) keep_working & wait ;;
  hangs-deaf) trap '' TERM INT HUP; keep_working & wait ;;
  is-killed) keep_working & kill -KILL $$ ;;
  *) record failed; echo 'No luck'; exit 1 ;;
esac
