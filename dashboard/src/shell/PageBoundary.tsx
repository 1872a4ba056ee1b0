import { Component, type ReactNode } from 'react';

const RETRY_MILLIS = 3000;

/** A page that fails to draw is tried again, with newer data. The frame and its warnings outlive it meanwhile. */
export class PageBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };
  private retry: ReturnType<typeof setTimeout> | undefined;

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidCatch() {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.setState({ failed: false }), RETRY_MILLIS);
  }

  override componentWillUnmount() {
    clearTimeout(this.retry);
  }

  override render() {
    if (this.state.failed) {
      return (
        <p role="alert" className="callout bad">
          This page could not be shown. Trying again… If the control plane has been upgraded, reload the page.
        </p>
      );
    }
    return this.props.children;
  }
}
