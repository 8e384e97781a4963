package scenario

import (
	"context"
	"runtime"

	"canvass/survey/interview"
)

// Engine returns the walker that runs a program in this process.
func Engine(program *interview.Program) Walker {
	return Walker{
		Parallel: runtime.GOMAXPROCS(0),
		Open: func(context.Context) (Session, error) {
			return engineSession{program.Interview(interview.Traits{})}, nil
		},
	}
}

type engineSession struct{ *interview.Interview }

func (engineSession) Close() {}
