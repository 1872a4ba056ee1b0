export function Runbook({ url }: { url: string | undefined }) {
  if (!url || !/^https?:\/\//i.test(url)) {
    return null;
  }
  return (
    <a href={url} target="_blank" rel="noreferrer">
      Runbook
    </a>
  );
}
