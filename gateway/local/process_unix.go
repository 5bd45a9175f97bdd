//go:build unix

package local

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// hold opens a file that counts as held until it is closed here and in every child that has it.
func hold(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func isHeld(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); err != nil {
		return errors.Is(err, syscall.EWOULDBLOCK)
	}
	// Closing alone would leave the lock with a child that is being forked just now.
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	return false
}

// detach keeps the caller's terminal, its signals and whatever pipes it inherited from the child.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	const inheritedDescriptors = 256
	command.ExtraFiles = make([]*os.File, inheritedDescriptors) // nil closes one
}
